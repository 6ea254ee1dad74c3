// All that knows libclang.
#include "loops/syntax.h"

#include "base/map.h"
#include "base/process.h"
#include "base/strings.h"

#include <clang-c/Index.h>
#include <ctype.h>
#include <string.h>

typedef struct {
    CFile *file;
    CXTranslationUnit unit;
    CXFile main_file;
    Map variables; // by the hash of a declaration, to 1 more than an index
    LIST(CXCursor) declarations;
    Term *parent;
    unsigned depth;
    bool has_labels;
} Copier;

static const char *keep(Copier *copier, CXString string) {
    const char *text = arena_format(&copier->file->arena, "%s", clang_getCString(string));
    clang_disposeString(string);
    return text;
}

static Sort sort_of(CXType type) {
    if ((type.kind >= CXType_Bool && type.kind <= CXType_LongLong && type.kind != CXType_UInt128) ||
        type.kind == CXType_Enum)
        return SORT_INTEGER;
    if ((type.kind >= CXType_Float && type.kind <= CXType_LongDouble) ||
        type.kind == CXType_Complex)
        return SORT_REAL;
    if (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
        type.kind == CXType_VariableArray)
        return SORT_ARRAY;
    if (type.kind == CXType_Record)
        return clang_getTypeDeclaration(type).kind == CXCursor_UnionDecl ? SORT_UNION : SORT_STRUCT;
    return type.kind == CXType_Pointer ? SORT_POINTER : SORT_OTHER;
}

static CType copy_type(Copier *copier, CXType written) {
    CXType type = clang_getCanonicalType(written);
    if (type.kind == CXType_Invalid)
        return (CType){.spelling = ""};
    CXType integer =
        type.kind == CXType_Enum
            ? clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)))
            : type;
    // libclang crashes if it is asked for the size of a builtin function, whose type is unexposed.
    long long bytes = type.kind == CXType_Unexposed ? 0 : clang_Type_getSizeOf(type);
    CType copy = {sort_of(type),
                  bytes > 0 && bytes < INT32_MAX ? (int)bytes : 0,
                  type.kind == CXType_ConstantArray ? clang_getArraySize(type) : 0,
                  integer.kind >= CXType_Bool && integer.kind <= CXType_ULongLong,
                  clang_isVolatileQualifiedType(type) || type.kind == CXType_Atomic,
                  clang_isRestrictQualifiedType(type),
                  type.kind == CXType_Bool,
                  keep(copier, clang_getTypeSpelling(clang_getUnqualifiedType(written)))};
    // What a typeof names may be out of scope where the type is written again.
    if (strstr(copy.spelling, "typeof"))
        copy.spelling = keep(copier, clang_getTypeSpelling(clang_getUnqualifiedType(type)));
    copy.is_restrict |= copy.sort == SORT_ARRAY && strstr(copy.spelling, "restrict");
    return copy;
}

static CVariable *find_variable(Copier *copier, CXCursor declaration) {
    CFile *file = copier->file;
    declaration = clang_getCanonicalCursor(declaration);
    uint64_t key = clang_hashCursor(declaration), index;
    for (; (index = map_get(&copier->variables, key)); key += UINT64_C(1) << 32)
        if (clang_equalCursors(copier->declarations.items[index - 1], declaration))
            return file->variables.items[index - 1];
    CVariable *variable = ARENA_NEW(&file->arena, CVariable);
    *variable = (CVariable){keep(copier, clang_getCursorSpelling(declaration)),
                            copy_type(copier, clang_getCursorType(declaration)),
                            clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1,
                            .is_parameter = declaration.kind == CXCursor_ParmDecl,
                            .is_per_thread = clang_getCursorTLSKind(declaration) != CXTLS_None};
    LIST_ADD(&file->variables, variable);
    LIST_ADD(&copier->declarations, declaration);
    map_set(&copier->variables, key, file->variables.count);
    return variable;
}

// Only for what reads no variable, since libclang gives a variable's first value.
static TermKind evaluate(CXCursor cursor, Term *term) {
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    bool is_integer = result && clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_integer)
        term->value = clang_EvalResult_getAsLongLong(result);
    if (result)
        clang_EvalResult_dispose(result);
    return !is_integer                                 ? TERM_OTHER
           : term->value < 0 && term->type.is_unsigned ? TERM_LITERAL
                                                       : TERM_NUMBER;
}

static TermKind read_name(Copier *copier, CXCursor cursor, Term *term) {
    CXCursor declaration = clang_getCursorReferenced(cursor);
    if (declaration.kind == CXCursor_EnumConstantDecl)
        return evaluate(cursor, term);
    if (declaration.kind != CXCursor_VarDecl && declaration.kind != CXCursor_ParmDecl)
        return TERM_LITERAL;
    term->variable = find_variable(copier, declaration);
    LIST_ADD(&term->variable->uses, term);
    return TERM_NAME;
}

// The operand is never evaluated, so its names are placed where the sizeof is, as if it hid them.
static enum CXChildVisitResult notice_measured(CXCursor cursor, CXCursor parent,
                                               CXClientData context) {
    (void)parent;
    Copier *copier = context;
    Term *size = copier->parent;
    if (cursor.kind != CXCursor_DeclRefExpr)
        return CXChildVisit_Recurse;
    Term *name = ARENA_NEW(&copier->file->arena, Term);
    *name = *size;
    name->type = copy_type(copier, clang_getCursorType(cursor));
    name->parent = size;
    name->kind = read_name(copier, cursor, name);
    size->measured = name->kind == TERM_NAME ? name : size->measured;
    return CXChildVisit_Continue;
}

static enum CXChildVisitResult notice_const(CXCursor cursor, CXCursor parent, CXClientData term) {
    (void)parent;
    ((Term *)term)->is_pure |= cursor.kind == CXCursor_ConstAttr;
    return CXChildVisit_Continue;
}

static TermKind read_call(Copier *copier, CXCursor cursor, Term *term) {
    CXCursor callee = clang_getCursorReferenced(cursor);
    if (callee.kind != CXCursor_FunctionDecl)
        return TERM_OTHER;
    term->word = keep(copier, clang_getCursorSpelling(callee));
    clang_visitChildren(callee, notice_const, term);
    // Whether it may be the C library's.
    term->value =
        !clang_Location_isFromMainFile(clang_getCursorLocation(clang_getCursorDefinition(callee)));
    return TERM_CALL;
}

static TermKind read_operator(Copier *copier, CXCursor cursor, Term *term) {
    if (cursor.kind == CXCursor_UnaryOperator) {
        term->word = keep(
            copier, clang_getUnaryOperatorKindSpelling(clang_getCursorUnaryOperatorKind(cursor)));
        return strcmp(term->word, "++") == 0 || strcmp(term->word, "--") == 0 ? TERM_ASSIGNMENT
                                                                              : TERM_UNARY;
    }
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(cursor);
    term->word = keep(copier, clang_getBinaryOperatorKindSpelling(kind));
    return kind >= CXBinaryOperator_Assign && kind <= CXBinaryOperator_OrAssign ? TERM_ASSIGNMENT
                                                                                : TERM_BINARY;
}

static TermKind read_kind(Copier *copier, CXCursor cursor, Term *term) {
    static const struct {
        enum CXCursorKind cursor;
        TermKind term;
    } plain[] = {
        {CXCursor_FloatingLiteral, TERM_LITERAL},
        {CXCursor_ImaginaryLiteral, TERM_LITERAL},
        {CXCursor_StringLiteral, TERM_LITERAL},
        {CXCursor_UnexposedExpr, TERM_CAST},
        {CXCursor_CStyleCastExpr, TERM_CAST},
        {CXCursor_ConditionalOperator, TERM_CONDITIONAL},
        {CXCursor_ArraySubscriptExpr, TERM_SUBSCRIPT},
        {CXCursor_NullStmt, TERM_EMPTY},
        {CXCursor_CompoundStmt, TERM_BLOCK},
        {CXCursor_DeclStmt, TERM_DECLARATIONS},
        {CXCursor_IfStmt, TERM_IF},
        {CXCursor_ForStmt, TERM_FOR},
        {CXCursor_WhileStmt, TERM_WHILE},
        {CXCursor_DoStmt, TERM_DO},
        {CXCursor_BreakStmt, TERM_JUMP},
        {CXCursor_ContinueStmt, TERM_JUMP},
        {CXCursor_ReturnStmt, TERM_JUMP},
        {CXCursor_GotoStmt, TERM_JUMP},
        {CXCursor_CaseStmt, TERM_LABEL},
        {CXCursor_DefaultStmt, TERM_LABEL},
        {CXCursor_LabelStmt, TERM_LABEL},
    };
    copier->has_labels |= cursor.kind == CXCursor_LabelStmt;
    term->word = cursor.kind == CXCursor_BreakStmt        ? "break"
                 : cursor.kind == CXCursor_ContinueStmt   ? "continue"
                 : cursor.kind == CXCursor_CStyleCastExpr ? "()"
                                                          : "";
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (plain[i].cursor == cursor.kind)
            return plain[i].term;
    switch (cursor.kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_UnaryExpr:
        return evaluate(cursor, term);
    case CXCursor_DeclRefExpr:
        return read_name(copier, cursor, term);
    case CXCursor_CallExpr:
        return read_call(copier, cursor, term);
    case CXCursor_UnaryOperator:
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return read_operator(copier, cursor, term);
    case CXCursor_MemberRefExpr:
        term->word = keep(copier, clang_getCursorSpelling(cursor));
        term->is_bit_field = clang_Cursor_isBitField(clang_getCursorReferenced(cursor));
        return TERM_MEMBER;
    case CXCursor_VarDecl:
        term->variable = find_variable(copier, cursor);
        term->variable->declaration = term;
        term->value = !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(cursor));
        return TERM_DECLARATION;
    default:
        return TERM_OTHER;
    }
}

static void locate(Copier *copier, CXCursor cursor, Term *term) {
    CXSourceRange extent = clang_getCursorExtent(cursor);
    CXFile own, at;
    clang_getExpansionLocation(clang_getRangeStart(extent), &own, NULL, NULL, &term->start);
    clang_getFileLocation(clang_getRangeEnd(extent), NULL, NULL, NULL, &term->end);
    clang_getFileLocation(cursor.kind == CXCursor_VarDecl ? clang_getCursorLocation(cursor)
                                                          : clang_getRangeStart(extent),
                          &at, NULL, NULL, &term->at);
    unsigned length = (unsigned)copier->file->text.length;
    if (!clang_File_isEqual(own, copier->main_file) || !clang_File_isEqual(at, own) ||
        term->end > length) {
        term->start = term->end = term->at = copier->parent ? copier->parent->start : 0;
        term->kind = TERM_OTHER;
    }
}

static void notice_exposure(const Term *term) {
    if (!term_is(term, TERM_UNARY, "&"))
        return;
    while (term->children.count && term->kind != TERM_CAST)
        term = child(term, 0);
    if (term->variable)
        term->variable->is_exposed = true;
}

static enum CXChildVisitResult copy_child(CXCursor cursor, CXCursor parent, CXClientData context);

static Term *copy_term(Copier *copier, CXCursor cursor) {
    CFile *file = copier->file;
    Term *term = ARENA_NEW(&file->arena, Term);
    *term = (Term){.word = "",
                   .type = copy_type(copier, clang_getCursorType(cursor)),
                   .first_leaf = file->leaves.count,
                   .parent = copier->parent};
    LIST_ADD(&file->terms, term);
    term->kind = read_kind(copier, cursor, term);
    locate(copier, cursor, term);
    copier->parent = term;
    if (++copier->depth == DEEPEST_TERM)
        diagnostics_add(&file->errors, LEVEL_ERROR, file_place(file, term->start),
                        "this is nested more than %d deep", DEEPEST_TERM);
    else if (term->kind != TERM_NUMBER)
        clang_visitChildren(cursor, copy_child, copier);
    else
        clang_visitChildren(cursor, notice_measured, copier);
    copier->depth--;
    copier->parent = term->parent;
    if (term->kind == TERM_CALL && term->children.count)
        memmove(term->children.items, term->children.items + 1,
                --term->children.count * sizeof(Term *));
    if ((term->kind == TERM_CAST || term->kind == TERM_MEMBER) && term->children.count != 1)
        term->kind = TERM_OTHER;
    if (term->first_leaf == file->leaves.count)
        LIST_ADD(&file->leaves, term->at);
    term->leaves = file->leaves.count - term->first_leaf;
    notice_exposure(term);
    return term;
}

static enum CXChildVisitResult copy_child(CXCursor cursor, CXCursor parent, CXClientData context) {
    (void)parent;
    Copier *copier = context;
    Term *above = copier->parent;
    if (cursor.kind == CXCursor_ParenExpr)
        return CXChildVisit_Recurse;
    if (!clang_isReference(cursor.kind) && !clang_isAttribute(cursor.kind))
        LIST_ADD(&above->children, copy_term(copier, cursor));
    return copier->file->errors.count ? CXChildVisit_Break : CXChildVisit_Continue;
}

static enum CXChildVisitResult copy_function(CXCursor cursor, CXCursor parent,
                                             CXClientData context) {
    Copier *copier = context;
    CXFile own;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &own, NULL, NULL, NULL);
    if (cursor.kind == CXCursor_FunctionDecl && clang_File_isEqual(own, copier->main_file))
        return CXChildVisit_Recurse;
    if (cursor.kind == CXCursor_CompoundStmt) {
        copier->has_labels = false;
        Term *body = copy_term(copier, cursor);
        LIST_ADD(
            &copier->file->functions,
            (CFunction){keep(copier, clang_getCursorSpelling(parent)), body, copier->has_labels});
    }
    return CXChildVisit_Continue;
}

static bool is_skipped(const CXSourceRangeList *skipped, unsigned offset) {
    for (unsigned i = 0, start, end; i < skipped->count; i++) {
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, NULL, NULL, &start);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, NULL, NULL, &end);
        if (offset >= start && offset < end)
            return true;
    }
    return false;
}

static bool has_word_at(const CFile *file, unsigned offset, const char *word) {
    return file_word_length(file, offset) == strlen(word) &&
           string_starts(file->text.bytes + offset, word);
}

// Pragmas are not in the tree.
static void find_scops(Copier *copier) {
    CFile *file = copier->file;
    CXSourceRangeList *skipped = clang_getSkippedRanges(copier->unit, copier->main_file);
    unsigned opening = 0;
    for (unsigned at = 0; (at = file_skip_blank(file, at)) < file->text.length; at++) {
        unsigned pragma = file->text.bytes[at] == '#' ? file_skip_blank(file, at + 1) : 0;
        if (!pragma || !has_word_at(file, pragma, "pragma") || is_skipped(skipped, at))
            continue;
        unsigned word = file_skip_blank(file, pragma + (unsigned)strlen("pragma"));
        if (has_word_at(file, word, "scop"))
            opening = word + (unsigned)strlen("scop");
        if (has_word_at(file, word, "endscop") && opening)
            LIST_ADD(&file->scops, (Span){opening, at});
        opening = has_word_at(file, word, "endscop") ? 0 : opening;
    }
    if (opening)
        diagnostics_add(&file->errors, LEVEL_ERROR, file_place(file, opening),
                        "this '#pragma scop' has no '#pragma endscop'");
    clang_disposeSourceRangeList(skipped);
}

// The list of a `threadprivate`, in a pragma or in a macro that makes one.
static void mark_threadprivate(CFile *file, const char *list, const char *end) {
    for (const char *at = list; at < end && *at != ')'; at++) {
        const char *name = at;
        while (at < end && (isalnum((unsigned char)*at) || *at == '_' || *at == '$' || *at & 0x80))
            at++;
        size_t length = (size_t)(at - name);
        LIST_EACH (variable, &file->variables)
            (*variable)->is_per_thread |= (*variable)->is_lasting &&
                                          strlen((*variable)->name) == length &&
                                          memcmp((*variable)->name, name, length) == 0;
        at -= length > 0;
    }
}

static void find_threadprivate(CXFile source, CXSourceLocation *includers, unsigned depth,
                               CXClientData context) {
    (void)includers;
    (void)depth;
    static const char word[] = "threadprivate";
    Copier *copier = context;
    size_t size = 0;
    const char *at = clang_getFileContents(copier->unit, source, &size), *end = at ? at + size : at;
    while (at && (at = memmem(at, (size_t)(end - at), word, strlen(word)))) {
        for (at += strlen(word); at < end && (isspace((unsigned char)*at) || *at == '\\'); at++)
            continue;
        if (at < end && *at == '(')
            mark_threadprivate(copier->file, at, end);
    }
}

static void copy_errors(Copier *copier) {
    for (unsigned i = 0; i < clang_getNumDiagnostics(copier->unit); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(copier->unit, i);
        CXFile file;
        Place place = {0};
        clang_getFileLocation(clang_getDiagnosticLocation(diagnostic), &file, &place.line,
                              &place.column, NULL);
        place.file = file ? keep(copier, clang_getFileName(file)) : NULL;
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            diagnostics_add(&copier->file->errors, LEVEL_ERROR, place, "%s",
                            keep(copier, clang_getDiagnosticSpelling(diagnostic)));
        clang_disposeDiagnostic(diagnostic);
    }
}

// Under -fopenmp a loop with a directive would vanish from the tree. Cilk is read as its elision.
static Arguments choose_flags(CFile *file, const Arguments *given) {
    Arguments flags = {0};
    const char *library = arena_adopt(&file->arena, process_own_library_folder());
    ARGUMENTS_ADD(&flags, "-xc", "-Wno-everything", "-ferror-limit=5", "-D__HEDDLE_SERIAL__",
                  "-isystem", arena_format(&file->arena, "%s/include", library ? library : "."),
                  "-idirafter", CLANG_HEADERS);
    if (strstr(text_string(&file->text), "cilk"))
        ARGUMENTS_ADD(&flags, "-include", "cilk/cilk_stub.h");
    LIST_EACH (flag, given)
        LIST_ADD(&flags, string_starts(*flag, "-fopenmp") ? "-D_OPENMP=201511" : *flag);
    return flags;
}

bool syntax_parse(CFile *file, const Arguments *given) {
    LIST_ADD(&file->line_starts, 0);
    for (unsigned at = 0; at < file->text.length; at++)
        if (file->text.bytes[at] == '\n' ||
            (file->text.bytes[at] == '\r' && file->text.bytes[at + 1] != '\n'))
            LIST_ADD(&file->line_starts, at + 1);
    Copier copier = {.file = file};
    Arguments flags = choose_flags(file, given);
    CXIndex index = clang_createIndex(false, false);
    struct CXUnsavedFile contents = {file->path, text_string(&file->text), file->text.length};
    copier.unit =
        clang_parseTranslationUnit(index, file->path, flags.items, (int)flags.count, &contents, 1,
                                   CXTranslationUnit_DetailedPreprocessingRecord);
    if (copier.unit)
        copy_errors(&copier);
    else
        diagnostics_add(&file->errors, LEVEL_ERROR, (Place){file->path, 0, 0},
                        "clang cannot read this with these flags");
    if (!file->errors.count) {
        copier.main_file = clang_getFile(copier.unit, file->path);
        clang_visitChildren(clang_getTranslationUnitCursor(copier.unit), copy_function, &copier);
        find_scops(&copier);
        clang_getInclusions(copier.unit, find_threadprivate, &copier);
    }
    clang_disposeTranslationUnit(copier.unit);
    clang_disposeIndex(index);
    map_free(&copier.variables);
    LIST_FREE(&copier.declarations);
    LIST_FREE(&flags);
    return !file->errors.count;
}

void syntax_free(CFile *file) {
    LIST_EACH (term, &file->terms)
        LIST_FREE(&(*term)->children);
    LIST_EACH (variable, &file->variables)
        LIST_FREE(&(*variable)->uses);
    LIST_FREE(&file->terms);
    LIST_FREE(&file->variables);
    LIST_FREE(&file->functions);
    LIST_FREE(&file->scops);
    LIST_FREE(&file->line_starts);
    LIST_FREE(&file->leaves);
    diagnostics_free(&file->errors);
    text_free(&file->text);
    arena_free(&file->arena);
}
