package table

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzParse holds that whatever is read can be written and read again.
func FuzzParse(f *testing.F) {
	f.Add("S3\nstructure Bucket! ACL/Acl Keys:n Contents:[1\nunion Key Self:{1 If|IfValue:?\noperation list 0 1 NoSuchBucket\n")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse(text)
		if err != nil {
			return
		}
		again, err := parse(s.String())
		require.NoError(t, err)
		require.Len(t, again.Operations, len(s.Operations))
	})
}
