@param String chosen
@param String value
@param String label = null
<option value="${value}" selected="${value.equals(chosen)}">${label == null ? value : label}</option>
