package dev.xokepoint.catalog.change;

import dev.xokepoint.kit.Credentials;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Shows what any operation would change before it does, with no second version of the operation: [Changes] stops it
/// at its change, unless that is the one that was agreed to.
public final class Plans {
    private static final ScopedValue<Attempt> ATTEMPT = ScopedValue.newInstance();

    public sealed interface Outcome {}

    /// Nothing was changed. `digest` names exactly these steps.
    public record Plan(String digest, List<Step> steps, List<String> warnings) implements Outcome {}

    /// `change` is null if there was nothing to do.
    public record Made(@Nullable Long change) implements Outcome {}

    private Plans() {}

    /// Runs an operation that makes one change. With "", it only plans.
    public static Outcome attempt(String agreedDigest, Runnable operation) {
        var attempt = new Attempt(agreedDigest);
        try {
            ScopedValue.where(ATTEMPT, attempt).run(operation);
            return new Made(attempt.change);
        } catch (StoppedException stopped) {
            return stopped.plan;
        }
    }

    static Optional<Attempt> current() {
        return ATTEMPT.isBound() ? Optional.of(ATTEMPT.get()) : Optional.empty();
    }

    static final class Attempt {
        private final String agreed;
        private final List<String> warned = new ArrayList<>();
        private @Nullable Long change;

        private Attempt(String agreed) {
            this.agreed = agreed;
        }

        boolean onlyPlans() {
            return agreed.isEmpty();
        }

        /// Adds what only the operation knows to its plan.
        void warn(String warning) {
            warned.add(warning);
        }

        void stopUnlessAgreed(List<Step> steps, List<String> warnings) {
            var plan = new Plan(
                    Credentials.digest(steps.toString()),
                    steps,
                    Stream.concat(warned.stream(), warnings.stream()).toList());
            if (!plan.digest().equals(agreed)) {
                throw new StoppedException(plan);
            }
        }

        void made(@Nullable Long number) {
            change = number;
        }
    }

    private static final class StoppedException extends RuntimeException {
        private final transient Plan plan;

        StoppedException(Plan plan) {
            super(null, null, false, false);
            this.plan = plan;
        }
    }
}
