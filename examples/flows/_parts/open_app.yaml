# A part for other flows to include. A folder's run skips names that start with an underscore.
steps:
  - key: home
  - tap: ${app}
