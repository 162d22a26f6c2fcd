name: the temperature follows its buttons
tags: [car]
app: com.example.climate
setup:
  - if: a dialog is showing  # left over from the night before
    then:
      - key: back
  - launch: com.example.climate
steps:
  - read: the temperature
    into: before
  - repeat: 3
    steps:
      - tap: '+'
  - expect: the temperature is ${before.number + 1.5}
  - expect: the cabin temperature is ${before.number + 1.5} ${before.unit}
    display: cluster
teardown:
  - repeat: 10
    until: the temperature is ${before}
    steps:
      - tap: '-'
