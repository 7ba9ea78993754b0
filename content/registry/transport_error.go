package registry

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"syscall"
)

// transportCause says why an exchange failed, in our words or the system's. The library's own errors quote
// what the server sent, a faulty server may send back the credentials, and errors are published.
func transportCause(err error) string {
	cause := "the request or its answer is not valid HTTP"
	own, explained := errors.AsType[*Error](err)
	number, numbered := errors.AsType[syscall.Errno](err)
	operation, _ := errors.AsType[*net.OpError](err)
	switch failure, _ := errors.AsType[net.Error](err); {
	case explained:
		return own.Error()
	case is[*net.DNSError](err):
		cause = "looking up its name failed"
	case numbered:
		cause = number.Error()
	case failure != nil && failure.Timeout():
		cause = "the connection timed out"
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		cause = "the connection was closed"
	case is[x509.UnknownAuthorityError](err):
		cause = "its certificate is signed by an unknown authority"
	case is[x509.HostnameError](err):
		cause = "its certificate is for another host"
	case is[*tls.CertificateVerificationError](err):
		cause = "its certificate has expired, or is otherwise not valid"
	case is[tls.RecordHeaderError](err):
		cause = "it does not speak TLS"
	case operation != nil && operation.Op == "remote error":
		cause = "it refused the TLS handshake"
	case operation != nil:
		cause = "the connection failed"
	}
	if operation != nil && operation.Op == "proxyconnect" {
		return "at the proxy, " + cause
	}
	return cause
}

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

// checkTunnel stands in for the library's error, which is the text of the proxy's status line.
func checkTunnel(_ context.Context, _ *url.URL, _ *http.Request, answer *http.Response) error {
	if status := answer.StatusCode; status != http.StatusOK {
		return errorf(nil, "the proxy answered %d %s", status, http.StatusText(status))
	}
	return nil
}

// certificateHint says where a system takes a further authority from. Only on Unix does Go read SSL_CERT_FILE.
func certificateHint(goos string) string {
	const first = "name your authority's certificate in the package manager's settings, or "
	switch goos {
	case "darwin":
		return first + "trust it in the keychain"
	case "windows":
		return first + "add it to Windows' trusted root authorities"
	}
	return first + "in SSL_CERT_FILE"
}

// placeOf names a host for a message. One that the server chose, by a link or a redirect, is its own
// words, so it is named only if the server was trusted with no secret that it could repeat.
func (s *source) placeOf(u *url.URL) string {
	if hostOf(u) != hostOf(s.base) && (s.authorization(s.base) != "" || s.base.RawQuery != "") {
		return "a host that " + placeOf(s.base) + " points to"
	}
	return placeOf(u)
}
