package signal

import (
	"net/netip"
	"slices"
	"strings"

	"diffpress/diff/lines"
	"diffpress/diff/token"
)

var (
	// plainEndings end host names and little else. A name that ends otherwise, such as
	// "logger.info" or "setup.sh", is a host only in a URL or beside one of the networkWords.
	plainEndings = strings.Fields("com org net io xyz ru cn biz onion tk su icu")
	otherEndings = strings.Fields("info dev app top co me cc us uk de fr nl eu in ai sh to tv ws pw ly gg br jp kr ir ga cf ml gq cloud site " +
		"online live fun pro club shop store tech space link click website host lol gov edu example invalid test internal")
	networkWords = strings.Fields("host connect dial socket domain lookup resolve server endpoint :// curl wget ping sendto")
	// namingWords come before a URL that only names something.
	namingWords = strings.Fields("xmlns html_root_url html_logo_url html_favicon_url")

	// quietHosts name this machine, a placeholder, or a vocabulary that nothing fetches.
	quietHosts = strings.Fields("example.com example.org example.net www.example.com www.example.org www.w3.org " +
		"json-schema.org schemas.xmlsoap.org schemas.microsoft.com schemas.openxmlformats.org purl.org ns.adobe.com xml.org")
)

func isHostByte(b byte) bool {
	return b|0x20 >= 'a' && b|0x20 <= 'z' || b >= '0' && b <= '9' || b == '-' || b == '.' || b == '_'
}

// dottedNames yields the extent of each run of host characters that has a dot inside.
func dottedNames(text string, within lines.Range) func(yield func(start, end int) bool) {
	return func(yield func(start, end int) bool) {
		for at := within.Start; at < within.End; {
			skipped := strings.IndexByte(text[at:within.End], '.')
			if skipped < 0 {
				return
			}
			start := at + skipped
			dot := at + skipped
			for start > at && isHostByte(text[start-1]) {
				start--
			}
			for at = dot; at < len(text) && isHostByte(text[at]); {
				at++
			}
			end := at
			for end > dot && text[end-1] == '.' {
				end--
			}
			if end > dot && !yield(start, end) {
				return
			}
		}
	}
}

// hosts reports the hosts and IP addresses that code names.
func (s *scanner) hosts(within lines.Range) {
	for start, end := range dottedNames(s.Text, within) {
		// Nearly all dotted names are members of objects, and this turns them away at once.
		if start == 0 || !strings.ContainsRune("/\"'`@} ", rune(s.Text[start-1])) || s.Text[start-1] == ' ' && s.dialect != shell && !s.followsCommand(start) {
			continue
		}
		if host := strings.ToLower(strings.TrimLeft(s.Text[start:end], ".")); s.namesHost(host, start, end) {
			s.note(newHosts, host, host, start, end)
			if s.done {
				return
			}
		}
	}
	for start, end := range bracketedAddresses(s.Text, within) {
		if host := strings.ToLower(s.Text[start:end]); s.SpanAt(start).Kind == token.String {
			s.note(newHosts, host, host, start, end)
		}
	}
}

// bracketedAddresses yields the extent of each remote IPv6 address in a URL.
func bracketedAddresses(text string, within lines.Range) func(yield func(start, end int) bool) {
	const opening, longest = "//[", 46
	return func(yield func(start, end int) bool) {
		for at := range token.Occurrences(text[within.Start:within.End], opening) {
			start := within.Start + at + len(opening)
			host, _, _ := strings.Cut(text[start:min(len(text), start+longest)], "]")
			if address, err := netip.ParseAddr(host); err == nil && isRemote(address) && !yield(start, start+len(host)) {
				return
			}
		}
	}
}

// followsCommand is a quick test for "curl x.io" and "nc -e sh x.io" inside a string.
func (s *scanner) followsCommand(start int) bool {
	return start > 2 && isHostByte(s.Text[start-2]) && s.SpanAt(start).Kind == token.String &&
		token.ContainsAny(s.Before(start, 40), "curl ", "wget ", "nc ", "ping ", "nslookup ", "ssh ")
}

func isRemote(address netip.Addr) bool {
	return address.IsGlobalUnicast() && !strings.HasPrefix(address.String(), "255.") || address.IsLinkLocalUnicast()
}

// namesHost decides by the ending of a dotted name, and by what stands around it.
func (s *scanner) namesHost(host string, start, end int) bool {
	span := s.SpanAt(start)
	dot := strings.LastIndexByte(host, '.')
	isValue := span.Kind == token.String || !span.Kind.IsProse() && s.dialect&(shell|settings) != 0
	if !isValue || dot < 0 || slices.Contains(quietHosts, host) {
		return false
	}
	ending := host[dot+1:]
	lead := s.Before(start, 60)
	plain := slices.Contains(plainEndings, ending)
	likely := plain || slices.Contains(otherEndings, ending)
	var address netip.Addr
	if ending[0] <= '9' {
		address, _ = netip.ParseAddr(host)
		if !isRemote(address) {
			return false
		}
		likely = true
	}
	if endsInScheme(lead) {
		// No host starts with a dot. Go's programs keep "http://" and the next string with nothing between.
		runsOn := s.Text[start] == '.' && strings.HasSuffix(lead, "//")
		isWeb := len(ending) > 1 && !runsOn && token.ContainsAny(lead, "http", "ws", "ftp")
		isOnlyNamed := token.ContainsAny(lead, namingWords...) || span.Kind == token.String && s.inSentence(start)
		return (likely || isWeb) && !isOnlyNamed && !s.isReference(host, start, end)
	}
	if !likely {
		return false
	}

	if token.HasAnySuffix(lead, "/", "@") || s.Text[start] == '.' && !plain && !strings.HasSuffix(lead, "}") {
		return false
	}
	networked := token.ContainsAny(strings.ToLower(lead), networkWords...) || s.followsCommand(start)
	rest := s.After(end, 2)
	whole := span.Kind == token.String && start-int(span.Start) <= 2 && end == int(span.End)-1
	hasPort := len(rest) == 2 && rest[0] == ':' && rest[1] >= '0' && rest[1] <= '9'
	if address.IsValid() {
		// Version numbers and object identifiers have four small parts too.
		octets := address.As16()
		isUnlikeVersion := whole && octets[12] > 2 && slices.Max(octets[12:]) > 99
		return hasPort || (networked || isUnlikeVersion) && !leadsToVersion(strings.ToLower(lead))
	}
	if literal := s.PieceAt(start); start-literal.Start == 1 && s.isImported(literal) || strings.Contains(host, "_") || isPackageName(host) {
		return false
	}
	return plain && (whole || hasPort) || networked && (whole || hasPort || plain || strings.HasPrefix(rest, "/"))
}

// leadsToVersion reports whether the code before four numbers calls them a version, or puts them in order.
// The word that stands nearest decides: SERVER_VERSION is a version, and VERSION_SERVER a host.
func leadsToVersion(lead string) bool {
	last := func(words ...string) int {
		at := -1
		for _, word := range words {
			at = max(at, strings.LastIndex(lead, word))
		}
		return at
	}
	return last("version", "_ver", "release", "revision", "oid") > last(networkWords...) ||
		token.HasAnySuffix(strings.TrimRight(lead, " \"'`"), ">=", "<=", " <", " >")
}

// endsInScheme reports whether what comes after lead is the host of a URL.
func endsInScheme(lead string) bool {
	if strings.HasSuffix(lead, "@") { // past "user:password@"
		lead = lead[:strings.LastIndexByte(lead, '/')+1]
	}
	return token.HasAnySuffix(lead, "://", `:\/\/`, `"//`, `'//`, "/dev/tcp/", "/dev/udp/") && !token.HasAnySuffix(lead, "file://", "webpack://")
}

// isPackageName tells "java.io" and "System.Net" from hosts.
func isPackageName(name string) bool {
	first, _, _ := strings.Cut(name, ".")
	return slices.Contains([]string{"java", "javax", "com", "org", "sun", "android", "kotlin", "system", "std", "typing", "socket", "engine", "this", "self"}, first)
}
