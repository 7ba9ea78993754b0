package main

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"diffpress/cmd/internal/hint"
)

// now is the time by the clock, unless SOURCE_DATE_EPOCH fixes it.
func now() (time.Time, error) {
	text := os.Getenv("SOURCE_DATE_EPOCH")
	if text == "" {
		return time.Now(), nil
	}
	seconds, err := strconv.ParseUint(text, 10, 37) // up to the year 6325
	if err != nil {
		return time.Time{}, usageError{hint.With(fmt.Errorf("SOURCE_DATE_EPOCH is %q", text),
			"give it in seconds since 1970")}
	}
	return time.Unix(int64(seconds), 0).UTC(), nil
}
