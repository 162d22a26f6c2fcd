name: the temperature follows its buttons
tags: [car]
app: com.example.climate
setup:
  - include: _parts/open_app.yaml
    vars: {package: com.example.climate}
steps:
  - read: the temperature
    into: before
  - repeat: 3
    steps:
      - tap: Warmer
  - expect: the temperature is ${before.number + 1.5}
  - expect: the cabin temperature is ${before.number + 1.5} ${before.unit}
    display: cluster
teardown:
  - repeat: 10
    until: the temperature is ${before}
    steps:
      - tap: Cooler
