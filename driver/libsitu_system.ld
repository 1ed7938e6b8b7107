/* GNU ld script, installed as libsitu_system.a: the system libraries that compiled programs and libsitu.a call.
   Naming the versioned files means that gfortran itself need not be installed. */
INPUT(AS_NEEDED(libgfortran.so.5 libgomp.so.1 -lm))
