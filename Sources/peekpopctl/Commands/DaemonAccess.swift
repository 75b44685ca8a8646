import Glibc
import PeekPopClient
import PeekPopCommandLine
import PeekPopProtocol

func connect() throws -> DaemonConnection {
  do { return try DaemonConnection() } catch {
    throw Failure("\(error)\nIs peekpopd running? 'peekpopctl doctor' tells what to do.")
  }
}

func requireRoot(to purpose: String) throws {
  guard geteuid() == 0 else { throw Failure("only root can \(purpose); run this again with sudo") }
}
