"""Asks the PDP as a gateway does. Usage: pdp_client.py ADDRESS SERVER TOOL ARGUMENTS_JSON"""

import json
import os
import sys

import grpc
from xokepoint.pdp.v1 import pdp_pb2 as pb
from xokepoint.pdp.v1.pdp_pb2_grpc import PdpServiceStub

SECONDS = 6


def main(address: str, server: str, tool: str, arguments: str) -> None:
    credential = (("authorization", "Bearer " + os.environ["GATEWAY_CREDENTIAL"]),)
    token = os.environ["AGENT_TOKEN"]
    with grpc.insecure_channel(address) as channel:  # Off loopback: grpc.secure_channel
        pdp = PdpServiceStub(channel)

        listed = pdp.ListTools(pb.ListToolsRequest(token=token, server=server), SECONDS, credential)
        if listed.HasField("refusal"):
            sys.exit(listed.refusal.message)
        print("tools:", *(json.loads(definition)["name"] for definition in listed.definitions_json))

        # An RpcError means BLOCK.
        call = pb.DecideRequest(token=token, server=server, tool=tool, arguments_json=arguments.encode())
        decision = pdp.Decide(call, SECONDS, credential)
        print(pb.Verdict.Name(decision.verdict), decision.reference_code)
        if decision.verdict not in (pb.VERDICT_ALLOW, pb.VERDICT_WOULD_DENY):
            print(decision.refusal.http_status, decision.refusal.code, decision.refusal.message)
            return

        # Here a gateway sends the server exactly `call.arguments_json`, once.
        outcome = pb.CallOutcome(receipt=decision.receipt, kind=pb.CallOutcome.KIND_SUCCEEDED)
        report = pdp.ReportOutcome(pb.ReportOutcomeRequest(outcomes=[outcome]), SECONDS, credential)
        for rejection in report.rejections:
            sys.exit(rejection.message)


if __name__ == "__main__":
    main(*sys.argv[1:])
