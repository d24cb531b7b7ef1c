variants:
  - id: lamp
    x: 2
    y: 10
    z: 0
    y-min: 1
    y-max: 2
    options:
      - {template: end, weight: 3}
      - {template: none, weight: 0}
  - {id: shed, x: 0, y: 0, z: 20, surface: yes, options: [{template: end}]}
