# Run it from this folder, where claims.toml is:  device_agent run klima.yaml --local-only
name: Die Klimaanlage lässt sich bedienen
app: com.example.climate
setup:
  - locale: de-DE
    app: com.example.climate
  - launch: com.example.climate
steps:
  - expect: Die Klimaseite ist geöffnet
  - expect: Die Solltemperatur beträgt 21,5 °C
  - tap: Wärmer
  - expect: Die Solltemperatur beträgt 22 °C
  - turn_on: Sitzheizung
  - expect: Der Schalter „Sitzheizung“ ist eingeschaltet
  - expect: Kein Dialog verdeckt die Seite
teardown:
  - turn_off: Sitzheizung
  - tap: Kälter
  - locale: device
    app: com.example.climate
