package asl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// done refuses the fields that nobody asked for, and those that are misspelt. What names the object.
func (f *fields) done(what string) {
	f.get("Comment", value.KindString)
	for key, v := range f.object.Members() {
		written, misspelt := f.spellings[key]
		if !misspelt && slices.Contains(f.allowed, key) {
			continue
		}
		written = cmp.Or(written, key)
		message := what + " has no field " + wording.Quote(written)
		switch unknown := f.object.UnknownKey(key); {
		case unknown != "":
			f.note(f.at(key), unknown)
		case misspelt, f.learnSpelling(key):
			f.refuseKey(f.at(key), diag.UnknownField, message, cmp.Or(f.fieldHint(written), "did you mean "+key+"?"))
		default:
			f.refuseStray(f.at(key), v, message, f.fieldHint(key))
			if f.state != nil && isQueryField(key) {
				f.state.Garbled = true
			}
		}
	}
}

func (f *fields) fieldHint(key string) string {
	switch base, computed := strings.CutSuffix(key, ".$"); {
	case computed && slices.Contains(f.allowed, base+"Path"):
		return ".$ works only inside a template; write " + base + "Path"
	case computed:
		return ".$ works only inside a template, such as Parameters"
	}
	return cmp.Or(f.foreignHint(key), wording.Hint(key, f.allowed))
}

// foreignHint explains a field that only the other query language has, or returns "".
func (f *fields) foreignHint(key string) string {
	if f.state == nil || f.state.language == nil {
		return ""
	}
	return f.state.language.foreignHint(key)
}
