"""The service. `operations` holds each call as plain Python; `services` and `hosting` put them on the network."""
