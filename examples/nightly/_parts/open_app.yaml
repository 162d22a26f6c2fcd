# Opens ${package}, and closes a pop-up if one was left over.
steps:
  - if: a dialog is showing
    then:
      - key: back
  - launch: ${package}
