# Any image of Debian 12 or later will do.
ARG BASE=docker.io/library/debian:bookworm-slim

FROM ${BASE} AS runtime
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl python3 \
    && rm -rf /var/lib/apt/lists/*

FROM runtime AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev python3-dev python3-venv \
    && python3 -m venv /opt/uv \
    && /opt/uv/bin/pip install 'uv>=0.13,<0.14'
COPY . /src
RUN UV_PROJECT_ENVIRONMENT=/opt/niwashi /opt/uv/bin/uv sync --project /src --python /usr/bin/python3 \
    --frozen --no-cache --no-editable --no-default-groups --extra postgresql --compile-bytecode

FROM runtime
COPY --from=build /opt/niwashi /opt/niwashi
RUN useradd --uid 10001 --user-group --create-home --home-dir /data --skel /dev/null niwashi
USER 10001:10001
WORKDIR /data
VOLUME /data
# The server refuses to start on this address without an API key.
ENV PATH=/opt/niwashi/bin:$PATH NIWASHI_HOST=0.0.0.0 NIWASHI_HTTP_PORT=8080 NIWASHI_DATA_DIR=/data
EXPOSE 50051 8080
# With TLS the certificate is for the public name, and not for loopback.
HEALTHCHECK --interval=5s --timeout=3s --start-period=30s \
    CMD curl --fail --silent --insecure --noproxy '*' "http${NIWASHI_TLS_CERT:+s}://127.0.0.1:${NIWASHI_HTTP_PORT}/healthz"
ENTRYPOINT ["niwashi"]
CMD ["serve"]
