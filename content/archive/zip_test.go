package archive

import (
	"encoding/binary"
	"errors"
	"testing"
)

func TestAZipIsRefusedBeforeItsIndexIsRead(t *testing.T) {
	// Only the end records: were the index read first, this would be called corrupt.
	data := make([]byte, 56+20+22)
	copy(data, "PK\x06\x06")
	binary.LittleEndian.PutUint64(data[32:], uint64(DefaultLimits.Entries)+1)
	copy(data[56:], "PK\x06\x07")
	copy(data[56+20:], "PK\x05\x06")
	path := save(t, "many.zip", string(data))
	_, _, err := ReadPair(t.Context(), path, path, DefaultLimits)
	if refusal, refused := errors.AsType[*LimitError](err); !refused || refusal.Name != "entries" {
		t.Errorf("got %v", err)
	}
}
