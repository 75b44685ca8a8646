/// The version that every program reports. `make deb` copies it into the Debian changelog.
package let peekpopVersion = "0.2.0"
