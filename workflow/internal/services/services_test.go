package services

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

func TestEveryIntegrationIsFound(t *testing.T) {
	for _, service := range index().names {
		for _, action := range index().services[service]().actions() {
			in, fault := Find(sdkPrefix + service + ":" + action)
			require.Nil(t, fault)
			require.Equal(t, Structure, in.Parameters.Kind(), in.Name)
			require.Equal(t, Structure, in.Result.Kind(), in.Name)
		}
	}
	for call, row := range optimizedCalls() {
		for _, ending := range append([]suffix{request}, row.suffixes...) {
			in, fault := Find(call + string(ending))
			require.Nil(t, fault)
			require.Equal(t, call == "bedrockagentcore:invokeHarness", in.Parameters == nil, in.Name)
			known := ending == request && row.plain.of != nil || ending != request && ending != callback && row.job.of != nil
			require.Equal(t, known, in.Result.Kind() == Structure, in.Name)
			for _, name := range in.Insists {
				m, _ := in.Parameters.Member(name)
				require.Equal(t, name, m.Name, in.Name)
			}
		}
	}
}

func find(t *testing.T, name string) *Integration {
	t.Helper()
	in, fault := Find(name)
	require.Nil(t, fault, name)
	return in
}

func TestWrongNames(t *testing.T) {
	for _, c := range []struct {
		name  string
		kind  diag.Kind
		right string
	}{
		{"sqs:sendMessage.waitForToken", diag.Refused, "sqs:sendMessage.waitForTaskToken"},
		{"aws-sdk:glue:startJobRun.sync", diag.Refused, "glue:startJobRun.sync"},
		{"aws-sdk:glue:startCrawler.sync", diag.Refused, "aws-sdk:glue:startCrawler"},
		{"aws-sdk:S3:getObject", diag.Refused, "aws-sdk:s3:getObject"},
		{"aws-sdk:rds-data:executeStatement", diag.Refused, "aws-sdk:rdsdata:executeStatement"},
		{"aws-sdk:logs:createLogGroup", diag.Refused, "aws-sdk:cloudwatchlogs:createLogGroup"},
		{"aws-sdk:s3:GetObject", diag.Refused, "aws-sdk:s3:getObject"},
		{"aws-sdk:rds:describeDbInstances", diag.Suspect, "aws-sdk:rds:describeDBInstances"},
		{"aws-sdk:s3:selectObjectContent", diag.Suspect, ""}, // it streams events
		{"aws-sdk:tomorrow:makeThing", diag.Suspect, ""},
		{"lambda:invoke.sync", diag.Suspect, "lambda:invoke"},
		{"s3:getObject", diag.Suspect, "aws-sdk:s3:getObject"},
		{"eventbridge:putEvents", diag.Suspect, "events:putEvents"},
		{"", diag.Suspect, ""},
	} {
		in, fault := Find(c.name)
		require.Nil(t, in, c.name)
		assert.Equal(t, c.kind, fault.Kind, c.name)
		assert.Equal(t, c.kind == diag.Suspect, strings.Contains(fault.Message, Source()), c.name)
		assert.Equal(t, c.right, strings.TrimSuffix(strings.TrimPrefix(strings.Join(fault.Hints, ""), "did you mean "), "?"), c.name)
	}
}

func TestSpellings(t *testing.T) {
	assert.True(t, find(t, "sqs:sendMessage").Result.has("MD5OfMessageBody"))
	assert.False(t, find(t, "aws-sdk:sqs:sendMessage").Result.has("MD5OfMessageBody"))
	assert.True(t, find(t, "aws-sdk:sqs:sendMessage").Result.has("Md5OfMessageBody"))
	for name, usual := range map[string]string{"dynamodb:putItem": "BOOL", "aws-sdk:dynamodb:putItem": "Bool"} {
		for _, spelling := range []string{"BOOL", "Bool"} {
			m, _ := find(t, name).Parameters.at("Item").Element().Member(spelling)
			assert.Equal(t, usual, m.Name, name)
		}
	}
}

func TestJudgeError(t *testing.T) {
	const fine = "fine"
	for _, c := range [][3]string{
		{"lambda:invoke", "CardDeclined", fine},
		{"lambda:invoke", "ServiceException", fine},
		{"lambda:invoke", "Lambda.SdkClientException", fine},
		{"lambda:invoke", "Lambda.TooManyRequests", "Lambda.TooManyRequestsException"},
		{"lambda:invoke", "Lambda.ServiceExcepton", "Lambda.ServiceException"},
		{"lambda:invoke", "lambda.ServiceException", "Lambda.ServiceException"},
		{"dynamodb:putItem", "ConditionalCheckFailedException", "DynamoDB.ConditionalCheckFailedException"},
		{"dynamodb:putItem", "DynamoDb.DynamoDbException", "DynamoDB.AmazonDynamoDBException"},
		{"aws-sdk:dynamodb:putItem", "DynamoDB.AmazonDynamoDBException", "DynamoDb.DynamoDbException"},
		{"states:startExecution.sync", "Sfn.ExecutionAlreadyExistsException", "StepFunctions.ExecutionAlreadyExistsException"},
		{"aws-sdk:s3:getObject", "States.Timeout", fine},
		{"aws-sdk:s3:getObject", "S3.NoSuchBucketException", fine},
		{"aws-sdk:s3:getObject", "S3.BrandNewException", fine},
		{"aws-sdk:s3:getObject", "S3.NoSuchKey", "S3.NoSuchKeyException"},
		{"aws-sdk:s3:getObject", "AccessDenied", "S3.AccessDeniedException"},
		{"aws-sdk:s3:getObject", "Lambda.Unknown", ""},
		{"aws-sdk:s3:getObject.waitForTaskToken", "Rejected", fine},
		{"aws-sdk:rds:describeDBInstances", "Rds.DBInstanceNotFoundFault", "Rds.DbInstanceNotFoundException"},
		{"apigateway:invoke", "ApiGateway.404", fine},
	} {
		message, hint := find(t, c[0]).JudgeError(c[1])
		if message == "" {
			hint = fine
		}
		assert.Equal(t, c[2], strings.TrimSuffix(strings.TrimPrefix(hint, `did you mean "`), `"?`), c)
	}
}

func TestGoroutinesShareTypes(t *testing.T) {
	var group sync.WaitGroup
	found := make([]*Integration, 8)
	for i := range found {
		group.Go(func() { found[i], _ = Find("aws-sdk:wafv2:createWebACL") })
	}
	group.Wait()
	for _, in := range found {
		assert.Same(t, found[0].Parameters, in.Parameters)
	}
}

// FuzzNames holds that a name is either found or judged, and that a hint names what can be found.
func FuzzNames(f *testing.F) {
	f.Add("aws-sdk:s3:listObjectsV3.sync", "S3.NoSuchKey", `{"contents": [{"key": {}}]}`)
	f.Add("states:startExecution.sync", "Sfn.", `{"Output": {}, "included": 1}`)
	f.Fuzz(func(t *testing.T, name, thrown, result string) {
		in, fault := Find(name)
		if in == nil {
			for _, hint := range fault.Hints {
				find(t, strings.TrimSuffix(strings.TrimPrefix(hint, "did you mean "), "?"))
			}
			return
		}
		in.JudgeError(thrown)
		if v, err := value.Parse([]byte(result)); err == nil {
			_, right := in.JudgeResult(v)
			why, _ := in.JudgeResult(right)
			assert.Empty(t, why, "the right form is itself wrong: %s", right)
		}
	})
}
