@param java.time.Instant expires = null
<label>Expires <small>Optional. A time with a zone, such as 2030-01-01T00:00:00Z.</small>
  <input name="expires" value="${java.util.Objects.toString(expires, "")}" placeholder="Never" autocomplete="off" spellcheck="false">
</label>
