package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.audit.v1.Step;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.util.List;

/// How one policy judges a call.
///
/// @param agent "" if the token names no registered agent
/// @param recordedArgumentsJson "" if the server's `recordArgs` names none that the call has
public record Judgement(
        Verdict verdict,
        Reason reason,
        String detail,
        List<Step> path,
        String agent,
        boolean reportOnly,
        List<Resource> resources,
        String recordedArgumentsJson) {}
