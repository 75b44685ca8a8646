import Glibc
import PeekPopClient
import PeekPopCommandLine
import PeekPopProtocol
import PeekPopSystem

func connect() throws -> DaemonConnection {
  do { return try DaemonConnection() } catch {
    throw Failure("\(error)\nIs peekpopd running? 'peekpopctl doctor' tells what to do.")
  }
}

func requireRoot(to purpose: String) throws {
  guard geteuid() == 0 else { throw Failure("only root can \(purpose); run this again with sudo") }
}

func refuseSudo(for reason: String) throws {
  guard geteuid() != 0 || environment("SUDO_USER") == nil else { throw Failure("\(reason); run it again without sudo") }
}
