package services

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// A row describes optimized integrations of one service that behave alike.
type row struct {
	service, actions string // the actions are separated by spaces
	operation        string // the model's, if it is not named as the action is
	suffixes         []suffix
	insists          string
	parameters       typeFunc // nil for the operation's input
	plain, job       result   // without a suffix, and with .sync
	answer           string
	prefix           string // of the errors, if it is known
	errors           string // those that the model does not give
	ownErrors        bool
}

// A result is what a task returns. The zero result is not known.
type result struct {
	of      typeFunc
	settled bool
}

func recorded(of typeFunc) result { return result{of, true} }
func inferred(of typeFunc) result { return result{of, false} }

func rows() []row {
	syncs, calls, both := []suffix{job}, []suffix{callback}, []suffix{job, callback}
	return []row{
		{service: "lambda", actions: "invoke", suffixes: calls, insists: "FunctionName",
			parameters: opening(input, "Payload"), plain: recorded(opening(enveloped, "Payload")), answer: "Payload", ownErrors: true,
			prefix: "Lambda", errors: "Lambda.AWSLambdaException Lambda.SdkClientException Lambda.ClientExecutionTimeoutException Lambda.Unknown"},
		{service: "sqs", actions: "sendMessage", suffixes: calls, insists: "QueueUrl MessageBody",
			parameters: opening(input, "MessageBody"), plain: recorded(enveloped), prefix: "SQS", errors: "SQS.AmazonSQSException SQS.SdkClientException"},
		{service: "sns", actions: "publish", suffixes: calls, insists: "Message",
			parameters: opening(input, "Message"), plain: recorded(enveloped), prefix: "SNS"},

		{service: "dynamodb", actions: "getItem", insists: "TableName Key",
			plain: recorded(enveloped), prefix: "DynamoDB", errors: "DynamoDB.AmazonDynamoDBException"},
		{service: "dynamodb", actions: "putItem", insists: "TableName Item",
			plain: recorded(enveloped), prefix: "DynamoDB", errors: "DynamoDB.AmazonDynamoDBException"},
		{service: "dynamodb", actions: "updateItem deleteItem",
			plain: recorded(enveloped), prefix: "DynamoDB", errors: "DynamoDB.AmazonDynamoDBException"},

		{service: "events", actions: "putEvents", suffixes: calls, insists: "Entries",
			plain: recorded(output), prefix: "EventBridge", errors: "EventBridge.FailedEntry"},
		{service: "states", actions: "startExecution", suffixes: []suffix{job, parsedJob, callback}, insists: "StateMachineArn",
			parameters: opening(input, "Input"), plain: recorded(enveloped), job: recorded(outputOf("describeExecution")),
			answer: "Output", prefix: "StepFunctions", ownErrors: true},
		{service: "ecs", actions: "runTask", suffixes: both, insists: "TaskDefinition",
			plain: recorded(enveloped), job: recorded(within(output, "Tasks")), prefix: "ECS", errors: "ECS.AmazonECSException AmazonECS.Unknown"},
		{service: "glue", actions: "startJobRun", suffixes: syncs, insists: "JobName",
			plain: inferred(texts("JobRunId", "JobName")), job: recorded(within(outputOf("getJobRun"), "JobRun")), prefix: "Glue"},
		{service: "batch", actions: "submitJob", suffixes: syncs,
			plain: inferred(output), job: inferred(within(outputOf("describeJobs"), "Jobs")), prefix: "Batch"},

		{service: "athena", actions: "startQueryExecution", suffixes: syncs, plain: inferred(output), job: recorded(outputOf("getQueryExecution"))},
		{service: "athena", actions: "getQueryResults", plain: recorded(output)},
		{service: "athena", actions: "getQueryExecution stopQueryExecution", plain: inferred(output)},

		{service: "sagemaker", actions: "createTrainingJob createTransformJob createProcessingJob createLabelingJob createHyperParameterTuningJob",
			suffixes: syncs, plain: inferred(output), job: inferred(description), prefix: "SageMaker", errors: "SageMaker.AmazonSageMakerException"},
		{service: "sagemaker", actions: "createModel createEndpoint createEndpointConfig updateEndpoint",
			plain: inferred(output), prefix: "SageMaker", errors: "SageMaker.AmazonSageMakerException"},

		{service: "codebuild", actions: "startBuild startBuildBatch retryBuildBatch", suffixes: syncs, plain: inferred(output), job: inferred(enveloped)},
		{service: "codebuild", actions: "stopBuild stopBuildBatch batchDeleteBuilds deleteBuildBatch batchGetReports", plain: inferred(output)},

		{service: "elasticmapreduce", actions: "createCluster", operation: "runJobFlow", suffixes: syncs, plain: inferred(texts("ClusterId"))},
		{service: "elasticmapreduce", actions: "addStep", operation: "addJobFlowSteps", suffixes: syncs, parameters: addStep, plain: inferred(texts("StepId"))},
		{service: "elasticmapreduce", actions: "terminateCluster", suffixes: syncs, parameters: terminateCluster},
		{service: "elasticmapreduce", actions: "cancelStep", parameters: cancelStep, plain: inferred(cancelledStep)},
		{service: "elasticmapreduce", actions: "setClusterTerminationProtection", parameters: protectCluster},
		{service: "elasticmapreduce", actions: "modifyInstanceFleetByName", operation: "modifyInstanceFleet", parameters: modifyFleet},
		{service: "elasticmapreduce", actions: "modifyInstanceGroupByName", operation: "modifyInstanceGroups", parameters: modifyGroup},

		{service: "emr-containers", actions: "startJobRun deleteVirtualCluster", suffixes: syncs, plain: inferred(output)},
		{service: "emr-containers", actions: "createVirtualCluster", plain: inferred(output)},
		{service: "emr-serverless", actions: "createApplication startJobRun cancelJobRun", suffixes: syncs, plain: inferred(output), job: inferred(output)},
		{service: "emr-serverless", actions: "startApplication stopApplication deleteApplication", suffixes: syncs,
			plain: inferred(texts("ApplicationId")), job: inferred(texts("ApplicationId"))},

		{service: "eks", actions: "createCluster deleteCluster createFargateProfile deleteFargateProfile createNodegroup deleteNodegroup",
			suffixes: both, plain: inferred(output)},
		{service: "eks", actions: "runJob", suffixes: both, parameters: kubernetesJob, prefix: "EKS"},
		{service: "eks", actions: "call", suffixes: calls, parameters: kubernetesCall, plain: inferred(httpResponse), answer: "ResponseBody", prefix: "EKS"},

		{service: "apigateway", actions: "invoke", suffixes: calls,
			parameters: gatewayRequest, plain: recorded(httpResponse), answer: "ResponseBody", prefix: "ApiGateway"},
		{service: "http", actions: "invoke", parameters: httpRequest, plain: inferred(httpResponse), answer: "ResponseBody"},

		{service: "bedrock", actions: "invokeModel", suffixes: calls, parameters: modelRequest, plain: inferred(modelResponse), answer: "Body"},
		{service: "bedrock", actions: "createModelCustomizationJob", suffixes: both, plain: inferred(output)},
		{service: "bedrockagentcore", actions: "invokeHarness"},

		{service: "mediaconvert", actions: "createJob", suffixes: syncs, plain: inferred(output)},
		{service: "databrew", actions: "startJobRun", suffixes: syncs, plain: inferred(output)},
	}
}

// modelName returns the SDK's name for the service of an optimized integration.
func modelName(service string) string {
	switch service {
	case "states":
		return "sfn"
	case "events":
		return "eventbridge"
	case "elasticmapreduce":
		return "emr"
	}
	return plain(service)
}

// optimizedCalls holds the rows by SERVICE:ACTION.
var optimizedCalls = sync.OnceValue(func() map[string]*row {
	calls := map[string]*row{}
	for _, row := range rows() {
		for action := range strings.FieldsSeq(row.actions) {
			calls[row.service+":"+action] = &row
		}
	}
	return calls
})

func (r resource) findOptimized() *Integration {
	row := optimizedCalls()[r.call()]
	if row == nil || r.suffix != request && !slices.Contains(row.suffixes, r.suffix) {
		return nil
	}
	m := modelOf(modelName(r.service), cmp.Or(row.operation, r.action))
	in := &Integration{Parameters: m.input, Insists: strings.Fields(row.insists), ErrorPrefix: row.prefix, ownErrors: row.ownErrors}
	if row.parameters != nil {
		in.Parameters = row.parameters(m)
	}
	if row.prefix != "" && m.input != nil {
		in.service, in.Errors = m.service, errorNames(row.prefix, m.operation, optimized)
	}
	in.Errors = append(in.Errors, strings.Fields(row.errors)...)

	result := row.plain
	if r.suffix == job || r.suffix == parsedJob {
		result = row.job
	}
	if result.of != nil {
		in.Result, in.Settled = result.of(m), result.settled
	}
	if r.suffix == parsedJob {
		in.Result = in.Result.with(optional("Input", nil), optional("Output", nil))
	}
	if answer, ok := in.Result.Member(row.answer); ok {
		in.Answer, in.AnswerIsText = answer.Name, answer.Type.Kind() == String
	}
	return in
}
