package main

import (
	"bytes"
	"compress/gzip"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"DynamoDB": "DynamoDb", "Elastic Load Balancing v2": "ElasticLoadBalancingV2", "WAFV2": "Wafv2", "SESv2": "SesV2",
		"IoT 1Click Projects": "Iot1ClickProjects", "Config Service": "Config", "AmazonMWAA": "Mwaa", "S3": "S3",
	} {
		assert.Equal(t, want, errorPrefix(name))
	}
	for name, want := range map[string]string{
		"DBInstanceIdentifier": "DbInstanceIdentifier", "ACL": "Acl", "ETag": "ETag", "MD5OfBody": "Md5OfBody",
		"SSEKMSKeyId": "SsekmsKeyId", "MultiAZ": "MultiAZ", "ChecksumCRC32": "ChecksumCRC32", "taskArn": "TaskArn",
	} {
		assert.Equal(t, want, key(name))
	}
}

const (
	oldShop = `{"metadata": {"serviceId": "Toy Shop"},
		"operations": {"Order": {"input": {"shape": "In"}, "errors": [{"shape": "ClosedException"}]}, "Haggle": {}},
		"shapes": {"In": {"type": "structure", "required": ["fax"], "members": {"fax": {"shape": "S"}}}, "S": {"type": "string"}}}`
	newShop = `{"metadata": {"serviceId": "Toy Shop"},
		"operations": {
			"Order": {"input": {"shape": "In"}, "output": {"shape": "Box"}, "errors": [{"shape": "SKUNotFoundFault"}]},
			"Watch": {"output": {"shape": "Feed"}}},
		"shapes": {
			"In": {"type": "structure", "required": ["SKUCode", "token"], "members": {
				"SKUCode": {"shape": "S"}, "token": {"shape": "S", "idempotencyToken": true}, "default": {"shape": "B"}, "notes": {"shape": "Notes"}}},
			"Box": {"type": "structure", "union": true, "members": {"boxes": {"shape": "Boxes"}, "kg": {"shape": "N"}, "packed": {"shape": "T"}}},
			"Boxes": {"type": "list", "member": {"shape": "Box"}},
			"Notes": {"type": "map", "value": {"shape": "Any"}},
			"Any": {"type": "structure", "document": true},
			"Feed": {"type": "structure", "members": {"events": {"shape": "Events"}}},
			"Events": {"type": "structure", "eventstream": true},
			"S": {"type": "string"}, "B": {"type": "boolean"}, "N": {"type": "double"}, "T": {"type": "timestamp"}}}`
	retired = `{"metadata": {"serviceId": "Retired"}, "operations": {"Rest": {}}}`
)

func botocore(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{"__init__.py": {Data: []byte("__version__ = '1.2.3'\n")}}
	for name, text := range files {
		fsys["data/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestRefresh(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write([]byte(newShop))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	before := botocore(map[string]string{"toys/2020/service-2.json": oldShop, "retired/2020/service-2.json": retired})
	after := botocore(map[string]string{"toys/2019/service-2.json": "unread", "toys/2020/service-2.json.gz": zipped.String(), "endpoints.json": "{}"})

	old, err := refresh(nil, before, "2020-01-01")
	require.NoError(t, err)
	fresh, err := refresh(old, after, "2021-01-01")
	require.NoError(t, err)
	services, err := readTable(fresh)
	require.NoError(t, err)
	require.Len(t, services, 2)
	assert.Equal(t, "Retired", services[0].Prefix)
	assert.Equal(t, "toys", services[1].Folder)
	assert.Equal(t, `ToyShop
structure
structure SKUCode/SkuCode! Token Default|DefaultValue:b Notes:{? Fax
union Boxes:[2 Kg:n Packed:t
operation haggle 0 0
operation order 1 2 SKUNotFound/SkuNotFound Closed
`, services[1].String())
	assert.True(t, bytes.HasSuffix(fresh, []byte("botocore 1.2.3 (2021-01-01)")))

	again, err := refresh(fresh, after, "2021-01-01")
	require.NoError(t, err)
	assert.Equal(t, fresh, again)
}

func TestRefreshNamesWhatIsWrong(t *testing.T) {
	for model, want := range map[string]string{
		`{`:  "data/toys/2020/service-2.json",
		`{}`: "no serviceId",
		`{"metadata": {"serviceId": "Toys"}, "operations": {"Order": {"input": {"shape": "Lost"}}}}`: "the shape Lost",
	} {
		_, err := refresh(nil, botocore(map[string]string{"toys/2020/service-2.json": model}), "")
		assert.ErrorContains(t, err, want)
	}
	_, err := refresh([]byte("no archive"), botocore(map[string]string{"retired/2020/service-2.json": retired}), "")
	assert.ErrorContains(t, err, "the old table")
}
