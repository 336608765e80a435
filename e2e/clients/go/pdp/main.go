// Asks the PDP as a gateway does. Usage: pdp ADDRESS SERVER TOOL ARGUMENTS_JSON
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	pb "xokepoint.dev/e2e/client/target/pdpv1"
)

func main() {
	address, server, tool, arguments := os.Args[1], os.Args[2], os.Args[3], []byte(os.Args[4])
	token := os.Getenv("AGENT_TOKEN")
	// Off loopback: credentials.NewTLS
	connection := must(grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials())))
	defer connection.Close()
	pdp := pb.NewPdpServiceClient(connection)

	listed := ask(pdp.ListTools, &pb.ListToolsRequest{Token: token, Server: server})
	if listed.Refusal != nil {
		log.Fatal(listed.Refusal.Message)
	}
	fmt.Print("tools:")
	for _, definition := range listed.DefinitionsJson {
		var named struct{ Name string }
		if err := json.Unmarshal(definition, &named); err != nil {
			log.Fatal(err)
		}
		fmt.Print(" ", named.Name)
	}
	fmt.Println()

	decision := ask(pdp.Decide, &pb.DecideRequest{Token: token, Server: server, Tool: tool, ArgumentsJson: arguments})
	fmt.Println(decision.Verdict, decision.ReferenceCode)
	if decision.Verdict != pb.Verdict_VERDICT_ALLOW && decision.Verdict != pb.Verdict_VERDICT_WOULD_DENY {
		fmt.Println(decision.Refusal.GetHttpStatus(), decision.Refusal.GetCode(), decision.Refusal.GetMessage())
		return
	}

	// Here a gateway sends the server exactly these arguments, once.
	outcome := &pb.CallOutcome{Receipt: decision.Receipt, Kind: pb.CallOutcome_KIND_SUCCEEDED}
	report := ask(pdp.ReportOutcome, &pb.ReportOutcomeRequest{Outcomes: []*pb.CallOutcome{outcome}})
	if len(report.Rejections) > 0 {
		log.Fatal(report.Rejections[0].Message)
	}
}

// ask adds the credential and a deadline. An error means BLOCK.
func ask[Q, R any](method func(context.Context, Q, ...grpc.CallOption) (R, error), request Q) R {
	ctx, cancel := context.WithTimeout(context.Background(), 6*time.Second)
	defer cancel()
	ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+os.Getenv("GATEWAY_CREDENTIAL"))
	return must(method(ctx, request))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
