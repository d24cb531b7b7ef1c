max-rooms: 5
start: end
tiles:
  - template: hall
    weight: 10
    repetition-penalty: 2
    connectors:
      - &west {side: WEST, x: 0, y: 1, z: 1}
      - {<<: *west, side: east, x: 4}
  - template: end
    role: cap
    max-count: 2
    no-repeat: true
    connectors: [*west]
