package dev.xokepoint.mcp.upstream;

import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Finds whose responses could not be read from a shared stream. Their ids went with them, so it works
/// by elimination: of the requests that were waiting then, those left when the others have their answers.
final class LostMessages {
    private final Set<Posting> suspects = new HashSet<>();
    private int count;
    private String sentence = "";

    void add(Collection<Posting> waiting, String why) {
        suspects.addAll(waiting);
        count++;
        sentence = why;
        settle();
    }

    void answered(Posting posting) {
        if (suspects.remove(posting)) {
            settle();
        }
    }

    /// It may have been the one, so no other is failed in its place.
    void gaveUp(Posting posting) {
        if (suspects.remove(posting) && --count == 0) {
            suspects.clear();
        }
    }

    private void settle() {
        if (suspects.size() <= count) {
            var found = List.copyOf(suspects);
            suspects.clear();
            count = 0;
            found.forEach(posting -> posting.lose(Kind.UNREADABLE, sentence));
        }
    }
}
