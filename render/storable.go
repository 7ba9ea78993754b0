package render

import (
	"reflect"
	"time"
)

// storable returns a deep copy of value that encoding/json gives back unchanged: stray bytes in its
// strings are escapes, and its times are in UTC. The copy shares no memory with a package's text.
// It goes by reflection so that a new field of a summary needs no code here.
func storable[T any](value T) T {
	makeStorable(reflect.ValueOf(&value).Elem())
	return value
}

func makeStorable(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(validUTF8(v.String()))
	case reflect.Pointer:
		if !v.IsNil() {
			own := reflect.New(v.Type().Elem())
			own.Elem().Set(v.Elem())
			v.Set(own)
			makeStorable(own.Elem())
		}
	case reflect.Slice:
		v.Set(reflect.AppendSlice(v.Slice3(0, 0, 0), v))
		for i := range v.Len() {
			makeStorable(v.Index(i))
		}
	case reflect.Struct:
		if at, ok := reflect.TypeAssert[*time.Time](v.Addr()); ok {
			*at = at.UTC()
		}
		for field, inner := range v.Fields() {
			if field.IsExported() {
				makeStorable(inner)
			}
		}
	}
}
