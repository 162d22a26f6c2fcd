name: every step of ${release}
description: One of each, as the first release wrote them.
tags: [smoke, car]
app: com.example.media
vars: {release: the first release, song: Amber Avenue}
setup:
  - host: [ignition, "on"]
    reboots: true
  - wake
  - include: part.yaml
    vars: {app: Media}
steps:
  - tap: ${song}
    id: pick-song
    timeout: 30
  - tap: {label: OK, resource_id: button1, near: Cancel}
    optional: true
  - tap: [640, 360]
  - long_press: {picture: low oil, index: 0}
  - swipe: left
  - drag: Low
    to: High
  - scroll_to: Winter Skyline
    direction: down
  - type: 007
    into: Search
    secret: true
  - key: back
    times: 2
  - turn_on: On
  - turn_off: No
  - launch: com.example.media
  - stop: com.example.media
  - shell: echo ${song}
  - switch_user: 11
  - rotary: -2
  - day_night: night
  - driving: park
  - sleep: 0.5
  - expect: '"Error" is not visible'
    anchor: '"${song}" is visible'
    display: cluster
    wait: 2
    holds: 1
    critical: true
    soft: true
    region: top_half
    context: A media player.
teardown:
  - reboot
recovery:
  - host: power cycle
