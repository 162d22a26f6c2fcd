name: bluetooth turns on
tags: [smoke]
app: com.android.settings
setup:
  - launch: com.android.settings
steps:
  - turn_on: Bluetooth
  - expect: the Bluetooth switch is on
    id: bluetooth-on
teardown:
  - turn_off: Bluetooth
