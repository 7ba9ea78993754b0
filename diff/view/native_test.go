package view

import (
	"debug/macho"
	"debug/pe"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func expectSame(t *testing.T, what string, got, want []string) {
	t.Helper()
	slices.Sort(got)
	slices.Sort(want)
	got, want = slices.Compact(got), slices.Compact(want)
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// sectionSizes gives "name size" for each named section.
func sectionSizes(listing string) (sizes []string) {
	for _, section := range values(listing, "section") {
		if size, _, _ := strings.Cut(section, " bytes"); size[0] != '(' && !strings.HasPrefix(size, "__LINKEDIT") {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

func TestELFAgainstReadelf(t *testing.T) {
	library := compileLibrary(t)
	for _, path := range append(shipped(t, "debug/elf/testdata/*-exec"), library) {
		listing := list(t, content(path))
		told := run(t, "readelf", "--wide", "--demangle", "--dynamic", "--dyn-syms", "--sections", path)
		matches := func(pattern string) [][]string { return regexp.MustCompile(pattern).FindAllStringSubmatch(told, -1) }

		var needs, imports, exports, sections []string
		for _, m := range matches(`Shared library: \[(.*)\]`) {
			needs = append(needs, strconv.Quote(m[1]))
		}
		for _, m := range matches(`(?m)(?:GLOBAL|WEAK) +\w+ +(\w+) ([^@\n]+)`) {
			if m[1] == "UND" {
				imports = append(imports, m[2])
			} else {
				exports = append(exports, m[2])
			}
		}
		for _, m := range matches(`\] (\.\S+) +(\w+) +\w+ \w+ (\w+)`) {
			if size := must(strconv.ParseInt(m[3], 16, 64)); m[2] != "NOBITS" && size > 0 {
				sections = append(sections, fmt.Sprint(m[1], " ", size))
			}
		}
		if len(needs) == 0 || len(imports) == 0 || len(sections) == 0 {
			t.Fatalf("cannot read what readelf says:\n%s", told)
		}
		isVersion := func(need string) bool { return strings.Contains(need, " at ") }
		expectSame(t, "needs", slices.DeleteFunc(values(listing, "needs"), isVersion), needs)
		expectSame(t, "imports", values(listing, "import"), imports)
		expectSame(t, "exports", values(listing, "export"), exports)
		expectSame(t, "sections", sectionSizes(listing), sections)
	}

	wanted := []string{`name "libdemo.so.1"`, `runpath "$ORIGIN/lib"`, "import system", "export demo::scale(double, int)",
		`string "https://updates.demo.test/v1"`}
	data := content(library)
	expectLines(t, list(t, data), wanted...)
	// It still loads without its section headers.
	expectLines(t, list(t, data[:0x28]+strings.Repeat("\x00", 8)+data[0x30:0x3c]+"\x00\x00\x00\x00"+data[0x40:]), wanted...)
}

func TestMachOAgainstGo(t *testing.T) {
	for _, data := range machOSamples(t) {
		var files []*macho.File
		if universal, err := macho.NewFatFile(strings.NewReader(data)); err == nil {
			for _, architecture := range universal.Arches {
				files = append(files, architecture.File)
			}
		} else if file, err := macho.NewFile(strings.NewReader(data)); err == nil && file.Type == macho.TypeExec {
			files = append(files, file)
		} else {
			continue
		}
		var needs, imports, sections []string
		for _, file := range files {
			for _, library := range must(file.ImportedLibraries()) {
				needs = append(needs, strconv.Quote(library))
			}
			for _, symbol := range must(file.ImportedSymbols()) {
				imports = append(imports, strings.TrimPrefix(symbol, "_"))
			}
			for _, section := range file.Sections {
				sections = append(sections, fmt.Sprint(section.Seg, ".", section.Name, " ", section.Size))
			}
		}
		listing := list(t, data)
		expectSame(t, "needs", values(listing, "needs"), needs)
		expectSame(t, "imports", values(listing, "import"), imports)
		expectSame(t, "sections", sectionSizes(listing), sections)
		expectLines(t, listing, "export main", `string "hello, world"`)
	}
}

// Rust's linker gives zero-filled sections an offset, though they may be larger than the file.
func TestMachOZeroFilledSection(t *testing.T) {
	at := func(data string) int { return strings.Index(data, "__cstring\x00") }
	samples := machOSamples(t)
	data := []byte(samples[slices.IndexFunc(samples, func(data string) bool { return data[0] == 0xcf && at(data) > 0 })])
	const size, flags, threadZeroFill = 40, 64, 0x12
	header := data[at(string(data)):]
	header[size+3], header[flags] = 1, threadZeroFill
	if listing := list(t, string(data)); strings.Contains(listing, "section __TEXT.__cstring") {
		t.Errorf("got\n%s", listing)
	}
}

func TestPEAgainstGo(t *testing.T) {
	for _, path := range shipped(t, "debug/pe/testdata/*-exec") {
		var imports []string
		for _, symbol := range must(must(pe.NewFile(strings.NewReader(content(path)))).ImportedSymbols()) {
			name, library, _ := strings.Cut(symbol, ":")
			imports = append(imports, name+" from "+strconv.Quote(strings.ToLower(library)))
		}
		listing := list(t, content(path))
		expectSame(t, "imports", values(listing, "import"), imports)
		expectLines(t, listing, `needs "kernel32.dll"`, `string "hello, world"`)
	}
}

// Every byte of a native file is in some digest.
func TestNativeHidesNoByte(t *testing.T) {
	data := []byte(content(compileLibrary(t)))
	listing := list(t, string(data))
	for at := 0; at < len(data); at += 3 {
		data[at] ^= 0x10
		if other, _ := tryList(string(data), 1<<20); other == listing {
			t.Fatalf("a change to byte %d is hidden", at)
		}
		data[at] ^= 0x10
	}
}
