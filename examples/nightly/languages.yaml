name: settings are translated
app: com.android.settings
examples: languages.csv
setup:
  - launch: com.android.settings
  - locale: ${locale}
    app: com.android.settings
steps:
  - expect: the title is "${title}"
  - expect: '"${reset}" is visible'
  - screenshot: screenshots/settings-${locale}
teardown:
  - locale: device
    app: com.android.settings
  - stop: com.android.settings
