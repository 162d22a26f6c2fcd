name: the cluster shows the song
tags: [car]
setup:
  - launch: com.example.media
steps:
  - tap: Amber Avenue
  - expect: '"Amber Avenue" is visible'
    display: cluster
