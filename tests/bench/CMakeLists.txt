sandtable_add_topics()
