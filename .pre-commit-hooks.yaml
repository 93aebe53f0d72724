- id: sfnx-check
  name: sfnx check
  description: Find mistakes in AWS Step Functions definitions.
  entry: sfnx check --sift
  language: golang
  require_serial: true # one run sees the links between files, and uses every core itself
