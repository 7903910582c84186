version: v2
modules:
  - path: proto
# A failed call's details are messages of google/rpc/status.proto and google/rpc/error_details.proto.
deps:
  - buf.build/googleapis/googleapis
lint:
  use:
    - STANDARD
breaking:
  use:
    - FILE
