// A call of a hand-written kernel that only takes a square root becomes the op itself.
pdl.pattern @"inline-sqrt-kernel" : benefit(1) {
  %type = pdl.type
  %x = pdl.operand : %type
  %target = pdl.attribute = "my_sqrt"
  %call = pdl.operation "stablehlo.custom_call"(%x : !pdl.value) {"call_target_name" = %target} -> (%type : !pdl.type)
  pdl.rewrite %call {
    %sqrt = pdl.operation "stablehlo.sqrt"(%x : !pdl.value) -> (%type : !pdl.type)
    pdl.replace %call with %sqrt
  }
}
