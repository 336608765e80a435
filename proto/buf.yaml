version: v2
modules:
  - path: src/main/protobuf
lint:
  use:
    - STANDARD
  # Subsets of other projects' contracts keep those projects' names.
  ignore:
    - src/main/protobuf/openfga
