# The API's messages as JSON types, so that tsc holds the page to the .proto files.
version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: .api-types
    opt: [target=dts, json_types=true]
