package dev.xokepoint.e2e;

import dev.xokepoint.e2e.harness.Instance;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/// When a test fails, prints the logs of each [Instance] in a field of its class.
public final class LogsOnFailure implements AfterTestExecutionCallback {
    @Override
    public void afterTestExecution(ExtensionContext context) {
        if (context.getExecutionException().isEmpty()) {
            return;
        }
        for (var field : ReflectionSupport.findFields(
                context.getRequiredTestClass(),
                each -> each.getType() == Instance.class,
                HierarchyTraversalMode.TOP_DOWN)) {
            ReflectionSupport.tryToReadFieldValue(field, context.getRequiredTestInstance())
                    .toOptional()
                    .ifPresent(instance -> System.err.println(((Instance) instance).logs()));
        }
    }
}
