@param java.time.Instant time
<time datetime="${time.toString()}">${dev.xokepoint.console.web.Words.time(time)} UTC</time>