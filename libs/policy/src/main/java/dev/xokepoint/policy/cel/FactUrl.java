package dev.xokepoint.policy.cel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelVariableResolver;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.schema.ToolSchema;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// A fact's URL with its compiled parameters. A value can fill its own place, and change nothing else. Thread-safe.
public final class FactUrl {
    private static final Pattern PLACE = Pattern.compile("\\{([^{}]*)}");
    private static final Pattern FIXED_ORIGIN = Pattern.compile("[a-z]+://[^/?#{}]+([/?][^#]*)?");
    private static final int MAX_VALUE = 4096;

    private record Parameter(CelAbstractSyntaxTree checked, Bounded program) {}

    private final String template;
    private final Map<String, Parameter> parameters;

    private FactUrl(String template, Map<String, Parameter> parameters) {
        this.template = template;
        this.parameters = parameters;
    }

    public static FactUrl compile(String template, Map<String, String> params) throws PolicyException {
        if (!FIXED_ORIGIN.matcher(template).matches()) {
            throw new PolicyException("a {parameter} may stand only in the path or query of a URL without a fragment");
        }
        try {
            var _ = new URI(PLACE.matcher(template).replaceAll("x"));
        } catch (URISyntaxException e) {
            throw new PolicyException("its url is not valid: " + e.getReason());
        }
        Set<String> places =
                PLACE.matcher(template).results().map(place -> place.group(1)).collect(Collectors.toSet());
        if (!places.equals(params.keySet())) {
            throw new PolicyException("its url has the places " + places + ", but its params are " + params.keySet());
        }
        Map<String, Parameter> parameters = new HashMap<>();
        for (var param : params.entrySet()) {
            var checked = Language.PARAMETERS.check(param.getValue());
            parameters.put(param.getKey(), new Parameter(checked, Language.PARAMETERS.plan(checked)));
        }
        return new FactUrl(template, parameters);
    }

    /// Throws on an unknown argument or a wrong type.
    public void checkAgainst(ToolSchema schema) throws PolicyException {
        for (Parameter parameter : parameters.values()) {
            Language.PARAMETERS.checkAgainst(parameter.checked(), schema);
        }
    }

    public URI fill(CelVariableResolver variables) throws ExpressionFailedException {
        String url = template;
        for (var parameter : parameters.entrySet()) {
            Object value;
            try {
                value = parameter.getValue().program().eval(variables);
            } catch (CelEvaluationException e) {
                throw new ExpressionFailedException(e);
            }
            String text = value instanceof Boolean ? value.toString() : Scalars.text(value);
            // Many servers decode a path before they resolve its dots, so encoding alone would not hold them.
            if (text.isEmpty() || text.length() > MAX_VALUE || Paths.hasDotSegment(text)) {
                throw new ExpressionFailedException("parameter " + parameter.getKey() + " has no usable value");
            }
            url = url.replace(
                    "{" + parameter.getKey() + "}",
                    URLEncoder.encode(text, UTF_8).replace("+", "%20"));
        }
        return URI.create(url);
    }
}
