name: Device report
description: Peek comes too easily, too hard or just right on your touchpad, touchscreen or pen.
title: "Device report: "
body:
  - type: input
    id: model
    attributes:
      label: Laptop or device model
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The report
      description: >
        Run `sudo peekpopctl report`, follow it for a minute, and drag the file that it writes in here.
        The file holds pressure, timing and how your fingers moved. It has no absolute position and no serial number.
    validations:
      required: true
  - type: textarea
    id: experience
    attributes:
      label: How does it feel?
      description: Do you get peeks that you did not mean, or none when you press hard?
  - type: textarea
    id: doctor
    attributes:
      label: What `peekpopctl doctor` says
      description: It may show your user name and your device's name. Take out what you would rather not share.
      render: text
  - type: checkboxes
    id: licence
    attributes:
      label: Licence
      options:
        - label: The file may become part of peekpop's tests, under the project's licence.
          required: true
