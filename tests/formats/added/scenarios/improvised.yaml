version: 1
improvise:
  tools:
    - {name: get_weather, arguments: {city: Taipei}}
