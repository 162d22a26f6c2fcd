steps:
  - tap: ${app}
