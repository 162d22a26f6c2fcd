name: a reset restores ${radio}
app: com.android.settings
examples:
  - {radio: Wi-Fi, default: 'on'}
  - {radio: Bluetooth, default: 'off'}
setup:
  - launch: com.android.settings
steps:
  - if: the ${radio} switch is ${default}
    then:
      - tap: ${radio}
  - expect: the ${radio} switch is not ${default}
  - tap: Reset options
  - tap: Reset
  - expect: the ${radio} switch is ${default}
    within: 5
teardown:
  - stop: com.android.settings
