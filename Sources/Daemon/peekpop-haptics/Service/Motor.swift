import CLinux
import CSeccomp
import Glibc
import PeekPopHaptics
import PeekPopProtocol
import PeekPopSystem

/// One way to make a pad play a pulse. Playing may block.
protocol Motor {
  func play(_ pulse: Pulse, _ strength: PulseStrength) throws(SystemError)
}

/// A Magic Trackpad's hidraw node.
struct ReportMotor: Motor {
  private let pad: FileDescriptor
  private let node: String
  private let kind: PadKind

  init(node: String, kind: PadKind) throws(SystemError) {
    pad = try FileDescriptor(path: node, flags: O_WRONLY)
    self.node = node
    self.kind = kind
  }

  /// One call, never continued: the rest of a report would be read as another report.
  func play(_ pulse: Pulse, _ strength: PulseStrength) throws(SystemError) {
    let report = kind.report(for: Waveform(pulse, strength))
    if write(pad.raw, report, report.count) < 0 { throw SystemError("write to \(node)") }
  }
}

/// The event node of an `EffectPad`, with one effect that is given each pulse's intensity.
struct EffectMotor: Motor {
  private let pad: FileDescriptor
  private let node: String
  private let waveform: UInt16
  private let effect: Int32

  /// Nil if the pad lists no waveform that is safe.
  init?(node: String) throws(SystemError) {
    let pad = try FileDescriptor(path: node, flags: O_WRONLY)
    for waveform in EffectPad.waveforms {
      let effect = peekpop_upload_haptic_effect(pad.raw, -1, waveform, 0)
      if effect < 0 && errno == EINVAL { continue }
      guard effect >= 0 else { throw SystemError("upload an effect to \(node)") }
      (self.pad, self.node, self.waveform, self.effect) = (pad, node, waveform, effect)
      return
    }
    return nil
  }

  func play(_ pulse: Pulse, _ strength: PulseStrength) throws(SystemError) {
    guard peekpop_upload_haptic_effect(pad.raw, effect, waveform, EffectPad.intensity(of: pulse, strength)) >= 0,
      peekpop_play_effect(pad.raw, effect) >= 0
    else { throw SystemError("play an effect on \(node)") }
  }

  /// Other requests would read the fingers' places or grab the pad. systemd cannot tell one `ioctl` from another.
  static func forbidOtherRequests() throws(SystemError) {
    guard let filter = seccomp_init(peekpop_seccomp_allow) else { throw SystemError("make a system call filter") }
    defer { seccomp_release(filter) }
    var isOther = scmp_arg_cmp(arg: 1, op: SCMP_CMP_NE, datum_a: peekpop_upload_request(), datum_b: 0)
    var status = seccomp_rule_add_array(
      filter, peekpop_seccomp_refuse, seccomp_syscall_resolve_name("ioctl"), 1, &isOther)
    if status == 0 { status = seccomp_load(filter) }
    if status != 0 { throw SystemError("restrict its own system calls", code: -status) }
  }
}
