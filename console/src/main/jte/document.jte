@import dev.xokepoint.console.web.Assets
@param String title
@param java.util.List<String> assets = java.util.List.of()
@param gg.jte.Content content
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="htmx-config" content='{"allowEval":false,"allowScriptTags":false,"includeIndicatorStyles":false,"historyEnabled":false,"attributesToSettle":[],"defaultSettleDelay":0,"responseHandling":[{"code":"204","swap":false},{"code":".*","swap":true}]}'>
<title>${title} · Xokepoint</title>
<link rel="icon" href="${Assets.url("mark.svg")}">
@for(String name : java.util.stream.Stream.concat(java.util.stream.Stream.of("base.css", "frame.css", "parts.css", "htmx.js", "console.js"), assets.stream()).toList())
  @if(name.endsWith(".css"))
    <link rel="stylesheet" href="${Assets.url(name)}">
  @else
    <script defer src="${Assets.url(name)}"></script>
  @endif
@endfor
</head>
<body>
${content}
</body>
</html>
