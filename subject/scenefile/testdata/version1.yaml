# Every feature of version 1. Files like this one must always open.
version: 1
view:
  size: 320x200
  background: "#336699"
  overlay: [wire, axes]
  light: [20, 60]
  yaw: {0: 0, 3: 90}
subjects:
  - sphere
  - subject: sphere
    params: &small
      radius: 50cm
      color: red
    position: [10, 0, 0]
    scale: 2

  - subject: sphere
    params: *small
    rotation: [0, 0, 90]
    position:
      0: [0, 0, 0]
      2: [0, 8, 0]
  - subject: sphere
    params:
      radius: {0: 1, 1: 3}
