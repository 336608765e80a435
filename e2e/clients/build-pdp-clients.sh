#!/usr/bin/env bash
# Generates the Python and Go stubs from pdp.proto alone, and builds the Go client.
# It needs python/requirements.txt installed in the virtual environment python/target.
set -euo pipefail
cd "$(dirname "$0")"

go -C go build -buildvcs=false -o target/ tool

proto=xokepoint/pdp/v1/pdp.proto
stubs=python/target/stubs
module=xokepoint.dev/e2e/client
mkdir -p $stubs
PATH=$PWD/python/target/bin:$PWD/go/target:$PATH python -m grpc_tools.protoc \
  --proto_path=$proto=../../proto/src/main/protobuf/$proto \
  --python_out=$stubs --grpc_python_out=$stubs --mypy_out=quiet:$stubs --mypy_grpc_out=quiet:$stubs \
  {--go_out,--go-grpc_out}=module=$module,M$proto=$module/target/pdpv1:go \
  $proto

go -C go build -buildvcs=false -o target/ ./pdp
