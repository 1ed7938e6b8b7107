/* GNU ld script, installed as libsitu_system.a: the system libraries that compiled programs and libsitu.a call.
   Naming the versioned files means that gfortran itself need not be installed. */
INPUT(AS_NEEDED(-l:libgfortran.so.5 -l:libgomp.so.1 -lm))
