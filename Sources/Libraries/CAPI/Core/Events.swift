import CPeekPop
import PeekPopKit

// The caller frees each of these with its `_free` function.

private func allocate<Struct>(_ value: Struct) -> UnsafeMutablePointer<Struct> {
  g_malloc(gsize(MemoryLayout<Struct>.size)).initializeMemory(as: Struct.self, repeating: value, count: 1)
}

extension Bool {
  var cValue: gboolean { self ? 1 : 0 }
}

extension Duration {
  fileprivate var microseconds: gint64 {
    gint64(truncatingIfNeeded: components.seconds &* 1_000_000 &+ components.attoseconds / 1_000_000_000_000)
  }
}

extension TouchDevice {
  func boxed() -> UnsafeMutablePointer<PeekPopDevice> {
    let kind =
      switch kind {
      case .touchpad: PEEKPOP_DEVICE_KIND_TOUCHPAD
      case .touchscreen: PEEKPOP_DEVICE_KIND_TOUCHSCREEN
      case .pen: PEEKPOP_DEVICE_KIND_PEN
      }
    let sensing =
      switch sensing {
      case .force: PEEKPOP_SENSING_FORCE
      case .area: PEEKPOP_SENSING_AREA
      case .nothing: PEEKPOP_SENSING_NOTHING
      }
    return allocate(
      PeekPopDevice(
        id: g_strdup(id), name: g_strdup(name), kind: kind, sensing: sensing, maximum_force: maximumForce ?? 0,
        units_per_gram: unitsPerGram ?? 0, enabled: isEnabled.cValue, ticks: ticks.cValue))
  }
}

extension Press {
  func boxed(ending: Ending? = nil) -> UnsafeMutablePointer<PeekPopPress> {
    let phase =
      switch phase {
      case .preview: PEEKPOP_PHASE_PREVIEW
      case .commit: PEEKPOP_PHASE_COMMIT
      case .done: PEEKPOP_PHASE_DONE
      }
    let reason: String? =
      switch ending {
      case .released: "released"
      case .cancelled(let reason): reason
      case nil: nil
      }
    return allocate(
      PeekPopPress(
        id: gint64(id), device: device.boxed(), time_usec: time.microseconds, force: force ?? 0, phase: phase,
        progress: progress, dx_mm: travel?.x ?? 0, dy_mm: travel?.y ?? 0, x: position?.x ?? -1, y: position?.y ?? -1,
        claimed: isClaimed.cValue, end_reason: g_strdup(reason)))
  }
}

extension ForceSample {
  func boxed() -> UnsafeMutablePointer<PeekPopForceSample> {
    allocate(
      PeekPopForceSample(
        device: device.boxed(), time_usec: time.microseconds, force: force, raw_force: rawForce ?? 0,
        fingers: Int32(clamping: fingers), button: isButtonDown.cValue))
  }
}
