package intrinsics

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

const (
	longestText     = 10_000
	longestTextNote = "At most 10,000 characters, counted in UTF-16 units."
)

func checkLength(c *Call, i int) error {
	if arg := c.Args[i]; arg.Kind() == value.KindString && arg.Size() <= longestText {
		return nil
	}
	if n := java.Length(textOf(c.Args[i])); n > longestText {
		return c.ArgErrorf(i, "the text has %d characters, but AWS allows at most %d", n, longestText)
	}
	return nil
}

var base64Encode = Func{
	Name:     "States.Base64Encode",
	Doc:      "Encodes a string's UTF-8 bytes as padded Base64.",
	Params:   []Param{{Name: "text", Type: String, TypeHint: stringifyHint, Check: checkLength}},
	Returns:  String,
	Notes:    []string{longestTextNote, "The result has no line breaks."},
	Examples: []Example{{`States.Base64Encode('kiln')`, "", `"a2lsbg=="`}},
	JSONata: Twin{
		Form:        "$base64encode(text)",
		Differences: []string{"A missing value gives nothing, which fails only if it is the whole result."},
		Expr:        "$base64encode('kiln')",
	},
	Run: func(c *Call) (value.Value, error) {
		return c.text(base64.StdEncoding.AppendEncode(c.scratch, []byte(c.Args[0].Text()))), nil
	},
}

var base64Decode = Func{
	Name:     "States.Base64Decode",
	Doc:      "Decodes Base64 into a string.",
	Params:   []Param{{Name: "text", Type: String, TypeHint: stringifyHint, Check: checkLength}},
	Returns:  String,
	Relation: TextInBase64,
	Notes: []string{
		longestTextNote,
		"It never fails on content: padding is optional, other characters are skipped, and decoding stops at the first =.",
	},
	Examples: []Example{{`States.Base64Decode('a2lsbg==')`, "", `"kiln"`}},
	JSONata: Twin{
		Form:        "$base64decode(text)",
		Differences: []string{"A character that is not Base64 fails."},
		Expr:        "$base64decode('a2lsbg==')",
	},
	Run: func(c *Call) (value.Value, error) {
		text, _, _ := strings.Cut(c.Args[0].Text(), "=")
		decoded, err := base64.RawStdEncoding.AppendDecode(c.scratch, []byte(text))
		if err != nil {
			text = strings.Map(base64Digit, text)
			if len(text)%4 == 1 { // too few bits for a byte
				text = text[:len(text)-1]
			}
			decoded, err = base64.RawStdEncoding.AppendDecode(c.scratch, []byte(text))
		}
		return c.text(decoded), err
	},
}

// base64Digit maps both Base64 alphabets to the standard one, and drops the rest.
func base64Digit(r rune) rune {
	switch {
	case r == '-':
		return '+'
	case r == '_':
		return '/'
	case r == '+', r == '/', '0' <= r && r <= '9', 'A' <= r && r <= 'Z', 'a' <= r && r <= 'z':
		return r
	}
	return -1
}

var hash = Func{
	Name:    "States.Hash",
	Doc:     "Returns the hash of a string's UTF-8 bytes, in lower-case hex.",
	Params:  []Param{{Name: "data", Type: Any &^ Null, Check: checkLength}, {Name: "algorithm", Type: String, Check: checkAlgorithm}},
	Returns: String,
	Notes: []string{
		"The algorithm is exactly MD5, SHA-1, SHA-256, SHA-384 or SHA-512.",
		longestTextNote,
		"Other values are hashed as the text that States.Format gives them.",
	},
	Examples: []Example{{`States.Hash('kiln', 'SHA-1')`, "", `"7908ea50dacbb9a91898af51d70a054211d46dee"`}},
	JSONata: Twin{
		Form: "$hash(data, algorithm)",
		Differences: []string{
			"The data must be a string.",
			"There is no limit of 10,000 characters.",
		},
		Expr: "$hash('kiln', 'SHA-1')",
	},
	Run: func(c *Call) (value.Value, error) {
		data := java.AppendText(c.scratch, c.Args[0])
		c.Steps += len(data) / bytesPerStep
		sum, _ := java.Digest(c.Args[1].Text(), data)
		return c.text(hex.AppendEncode(data[:0], sum)), nil
	},
}

func checkAlgorithm(c *Call, i int) error {
	name, algorithms := c.Args[i].Text(), java.Algorithms()
	if slices.Contains(algorithms, name) {
		return nil
	}
	return c.ArgErrorf(i, "the algorithm must be one of %s, but is %s", strings.Join(algorithms, ", "), c.Args[i].Describe()).
		with(diag.HashAlgorithm, wording.Hint(name, algorithms))
}
