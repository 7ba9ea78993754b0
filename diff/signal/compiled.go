package signal

import (
	"slices"
	"strings"
	"sync"

	"diffpress/content/parallel"
	"diffpress/diff"
	"diffpress/diff/inside"
	"diffpress/diff/lines"
	"diffpress/diff/role"
	"diffpress/diff/token"
	"diffpress/diff/view"
)

// What compiled code can do is told apart from what the sources can, since a reader sees less of it.
var (
	compiledProcesses  = capability("Compiled code can now start other programs, through %s.")
	compiledNetwork    = capability("Compiled code can now open network connections, through %s.")
	compiledEvaluation = capability("Compiled code can now load other code, through %s.")
)

// linkedNames are the symbols that a library imports, and the classes and methods that a class uses.
var linkedNames = sync.OnceValue(func() map[string]*topic {
	topics := map[string]*topic{}
	for about, names := range map[*topic]string{
		compiledProcesses: `system popen execl execle execlp execv execve execvp execvpe fexecve posix_spawn posix_spawnp
			_popen _wpopen _wsystem _execv _execve _execvp _wexecv _wexecve _wexecvp _spawnv _spawnve _spawnvp _wspawnv
			_wspawnve _wspawnvp CreateProcessA CreateProcessW CreateProcessAsUserA CreateProcessAsUserW WinExec
			ShellExecuteA ShellExecuteW ShellExecuteExA ShellExecuteExW OBJC_CLASS_$_NSTask uv_spawn
			java.lang.ProcessBuilder java.lang.Runtime.exec`,
		compiledNetwork: `socket connect sendto getaddrinfo gethostbyname curl_easy_init curl_easy_perform uv_tcp_connect
			WSAConnect WSASocketA WSASocketW GetAddrInfoW InternetOpenA InternetOpenW WinHttpOpen URLDownloadToFileA
			URLDownloadToFileW OBJC_CLASS_$_NSURLSession OBJC_CLASS_$_NSURLConnection sock_open sock_connect sock_send
			java.net.Socket java.net.ServerSocket java.net.DatagramSocket java.net.URL.openConnection
			java.net.URL.openStream java.net.HttpURLConnection javax.net.ssl.HttpsURLConnection java.net.http.HttpClient
			java.net.InetAddress.getByName java.nio.channels.SocketChannel okhttp3.OkHttpClient`,
		compiledEvaluation: `dlopen dlmopen memfd_create napi_run_script PyRun_SimpleStringFlags PyRun_StringFlags
			rb_eval_string javax.script.ScriptEngineManager java.net.URLClassLoader groovy.lang.GroovyShell
			javax.naming.InitialContext defineClass defineHiddenClass`,
	} {
		for name := range strings.FieldsSeq(names) {
			topics[name] = about
		}
	}
	return topics
})

// compiledFindings reports the capabilities and hosts on the lines that listings gained,
// unless any compiled code of the old version has them.
func compiledFindings(opened *inside.Opened) (findings []finding) {
	var all []clue
	for _, part := range opened.Parts {
		perChange := make([][]clue, len(part.Changes))
		parallel.Each(len(part.Changes), func(i int) {
			c := part.Changes[i]
			if c.New == nil || !view.IsCompiled(c.New.File) || part.Dormant || c.Role() == role.Test {
				return
			}
			p := newProgram(c.New, c.New.Language)
			p.dialect = clang // in which only strings can name a host or a file
			for _, edit := range c.Edits {
				within := lines.Range{Start: p.Lines.Offset(edit.New.Start), End: p.Lines.Offset(edit.New.End)}
				perChange[i] = append(perChange[i], p.listedClues(within)...)
			}
			places := locator{change: c}
			for j := range perChange[i] {
				found := &perChange[i][j]
				if !inside.IsEmbedded(c) { // whose path and line would be taken for those of the text
					found.place = places.place(found.start, found.end)
				}
				found.place.Path = part.Prefix[diff.New] + c.Path()
			}
		})
		all = append(all, slices.Concat(perChange...)...)
	}
	wanted := newSearch(all)
	if !wanted.isOver() {
		for file := range opened.OldCode() {
			wanted.strikeHosts(file.Text, lines.Range{End: len(file.Text)})
			for id := range wanted.others {
				if id.topic == credentials && strings.Contains(file.Text, id.key) {
					delete(wanted.others, id)
				}
			}
			if len(wanted.others) > 0 {
				eachLinked(file.Text, func(about *topic, _ string, _ int) { delete(wanted.others, identity{about, ""}) })
			}
			if wanted.isOver() {
				break
			}
		}
	}
	for _, c := range all {
		if wanted.has(c.identity) {
			findings = append(findings, finding{*c.topic, c.item, c.place})
		}
	}
	return findings
}

// listedClues returns the clues on whole lines of a listing.
func (p *program) listedClues(within lines.Range) (found []clue) {
	s := scanner{program: p, report: func(c clue) bool {
		found = append(found, c)
		return len(found) < mostClues
	}}
	text := p.Text[within.Start:within.End]
	eachLinked(text, func(about *topic, name string, at int) { s.note(about, "", name, within.Start+at, within.Start+at+1) })
	if strings.Contains(text, `"`) {
		s.hosts(within)
		for _, file := range secretFiles {
			for at := range token.Occurrences(text, file) {
				s.secretFile(within.Start+at, file)
			}
		}
	}
	return found
}

// eachLinked visits the linkedNames in lines of a listing: what is imported, and what an instruction names.
// A class can also reach a name by reflection, so a constant that is nothing but a class's name counts too.
func eachLinked(listing string, visit func(about *topic, name string, lineStart int)) {
	at := 0
	for line := range strings.Lines(listing) {
		check := func(name string) bool {
			if about := linkedNames()[name]; about != nil {
				visit(about, name, at)
				return true
			}
			return false
		}
		if symbol, imports := strings.CutPrefix(line, "import "); imports {
			check(symbol[:strings.IndexAny(symbol+" ", " \n")])
		} else if strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "  extends ") {
			previous := ""
			for word := range strings.FieldsFuncSeq(line, func(c rune) bool { return strings.ContainsRune(" {;\n", c) }) {
				if strings.HasPrefix(previous, "invoke") || slices.Contains([]string{"new", "interface", "ldc", "extends"}, previous) {
					name, _, isCall := strings.Cut(strings.TrimSuffix(strings.Trim(word, `"`), ".class"), "(")
					if dot := strings.LastIndexByte(name, '.'); dot >= 0 && !check(name) && isCall && !check(name[:dot]) {
						if method := name[dot+1:]; strings.HasPrefix(method, "define") {
							check(method) // whichever class loader it is called on
						}
					}
				}
				previous = word
			}
		}
		at += len(line)
	}
}
