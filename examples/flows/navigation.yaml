name: a route can be set
vars:
  destination: Harbour Road 7
setup:
  - stop: com.example.navigation  # empties the search field
  - include: _parts/open_app.yaml
    vars: {app: Navigation}
steps:
  - type: ${destination}
    into: Search destination
  - tap: Go
  - expect: '"Route to ${destination}" is visible'
  - expect: '"No route" is not visible'
    anchor: '"Go" is visible'
