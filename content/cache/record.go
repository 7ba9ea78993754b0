package cache

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
)

// A record is a line with a checksum, then JSON. The checksum tells damage that would
// still parse, such as a changed digit in a version.

func checksumLine(body []byte) []byte {
	return fmt.Appendf(nil, "%08x", crc32.ChecksumIEEE(body))
}

func (c *Cache) writeRecord(path string, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	partial, _, err := c.spool(bytes.NewReader(append(append(checksumLine(body), '\n'), body...)))
	defer os.Remove(partial)
	if err != nil {
		return err
	}
	return c.moveInto(partial, path)
}

func readRecord(path string, value any) bool {
	data, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	sum, body, _ := bytes.Cut(data, []byte("\n"))
	return bytes.Equal(sum, checksumLine(body)) && json.Unmarshal(body, value) == nil
}

// Listing fills value with what StoreListing kept under key, and reports whether that
// was there and whole.
func (c *Cache) Listing(key string, value any) bool {
	path := c.path(listingsDir, key)
	if !readRecord(path, value) {
		return false
	}
	markUsed(path)
	return true
}

// ForgetListing removes what is kept under key, as far as it can.
func (c *Cache) ForgetListing(key string) { _ = os.Remove(c.path(listingsDir, key)) }

// StoreListing keeps value, which must encode as JSON, under key.
func (c *Cache) StoreListing(key string, value any) error {
	return c.writeRecord(c.path(listingsDir, key), value)
}
