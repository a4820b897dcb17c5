sandtable_test(layers_test)
